// Modal dialogs, built by hand because Safari has <dialog> only from 15.4.
import { button, find, h, icon } from "./dom.js";
import { common } from "./words.js";

/**
 * Shows what `draw` gives. Gives what was passed to `finish`, or null if the dialog was dismissed.
 * @param {string} title
 * @param {(finish: (result: any) => void) => Child} draw
 * @returns {Promise<any>}
 */
export function ask(title, draw) {
  return new Promise((resolve) => {
    const opener = /** @type {HTMLElement | null} */ (document.activeElement);
    const behind = document.querySelectorAll("body > :not([inert], [role=status])");
    const dialog = h("div.dialog", { role: "dialog", "aria-modal": "true", "aria-label": title, tabindex: -1 });
    const veil = h("div.veil", { onkeydown: ({ key }) => key === "Escape" && finish(null) }, dialog);
    /** @param {unknown} result */
    function finish(result) {
      if (!veil.isConnected) return;
      veil.remove();
      behind.forEach((element) => element.removeAttribute("inert"));
      opener?.focus({ preventScroll: true });
      resolve(result);
    }
    dialog.append(
      h("h2", null, title),
      h("div.stack", null, draw(finish)),
      button("button.close", icon("close"), () => finish(null), { "aria-label": common("close") }));
    behind.forEach((element) => element.setAttribute("inert", ""));
    document.body.append(veil);
    (find("[autofocus]", dialog) ?? dialog).focus();
  });
}

/**
 * @param {string} title
 * @param {string} consequence
 */
export function confirmed(title, consequence, yes = common("confirm")) {
  return ask(title, (finish) => [
    h("p.muted", null, consequence),
    h("div.actions", null,
      button("button.button.plain", common("keep"), () => finish(false)),
      button("button.button", yes, () => finish(true))),
  ]);
}
