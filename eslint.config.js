import js from "@eslint/js";
import { defineConfig, globalIgnores } from "eslint/config";
import compat from "eslint-plugin-compat";
import es from "eslint-plugin-es-x";
import globals from "globals";

const MARKUP_SINKS = ["innerHTML", "outerHTML", "insertAdjacentHTML", "setHTMLUnsafe", "srcdoc", "write"];

export default defineConfig([
  globalIgnores(["**/target/", "**/vendor/", ".seckill/"]),
  js.configs.recommended,
  {
    languageOptions: { globals: { ...globals.browser, $altcha: "readonly" } },
    linterOptions: { reportUnusedDisableDirectives: "error" },
    rules: {
      eqeqeq: "error",
      "max-lines-per-function": ["error", 50],
      "no-eval": "error",
      "no-implied-eval": "error",
      "no-new-func": "error",
      "no-restricted-properties": [
        "error",
        ...MARKUP_SINKS.map((property) => ({ property, message: "Text must stay text: build elements with h()." })),
      ],
      "no-shadow": "error",
      "no-var": "error",
      "prefer-const": "error",
    },
  },
  // Test helpers write to streams.
  { files: ["server/src/test/**/*.js"], rules: { "no-restricted-properties": "off" } },
  // The storefront runs on Safari 15, which has ES2021 without lookbehind, and class fields. `tsc` checks the built-ins.
  {
    files: ["server/src/main/**/*.js"],
    extends: [compat.configs["flat/recommended"], es.configs["flat/restrict-to-es2021"]],
    rules: {
      "es-x/no-class-instance-fields": "off",
      "es-x/no-class-private-fields": "off",
      "es-x/no-class-private-methods": "off",
      "es-x/no-regexp-lookbehind-assertions": "error",
    },
  },
]);
