import { h, icon } from "./dom.js";
import { t } from "./text.js";

/** Shows what `draw(finish)` gives in a modal dialog. Gives what was passed to `finish`, or null if it was dismissed. */
export function ask(title, draw) {
  return new Promise((resolve) => {
    const dialog = h("dialog", { "aria-label": title, onclose: () => finish(null) });
    function finish(result) {
      dialog.close();
      dialog.remove();
      resolve(result);
    }
    const close = h("button.close", { type: "button", "aria-label": t("close"), onclick: () => finish(null) }, icon("close"));
    dialog.append(h("h2", null, title), draw(finish), close);
    document.body.append(dialog);
    dialog.showModal();
  });
}

export function confirmed(title, consequence, yes) {
  return ask(title, (finish) => h("div.stack", null,
    h("p.muted", null, consequence),
    h("div.actions", null,
      h("button.button.plain", { type: "button", onclick: () => finish(false) }, t("keep")),
      h("button.button", { type: "button", onclick: () => finish(true) }, yes))));
}
