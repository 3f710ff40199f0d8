// Features that Safari 15 lacks on a phone or on a Mac, where the browser's own behaviour will do.
const OPTIONAL = ["css-focus-visible", "css-scrollbar", "css-touch-action", "css3-cursors"];

export default {
  ignoreFiles: ["**/vendor/**"],
  plugins: ["stylelint-no-unsupported-browser-features"],
  rules: {
    "plugin/no-unsupported-browser-features": [true, { ignore: OPTIONAL, ignorePartialSupport: true }],
    "declaration-property-value-no-unknown": true,
    "property-no-unknown": true,
  },
};
