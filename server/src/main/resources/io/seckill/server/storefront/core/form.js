import { alertLine, button, h, setText } from "./dom.js";
import { explain, words } from "./text.js";

export const formText = words({
  optional: ["Optional", "选填"],
  save: ["Save", "保存"],
  saved: ["Saved.", "已保存。"],
  remove: ["Remove", "删除"],
  "error.too_large": ["That is too much to send. Please shorten it.", "内容过长，请删减后重试。"],
  "error.unsupported_media_type": ["The shop does not accept that format.", "不支持该格式。"],
  "error.import_failed": ["The file has faults, so nothing was imported.", "文件有误，未导入任何内容。"],
  "error.bad_signature": ["The link is not valid.", "链接无效。"],
});

let forms = 0;

/**
 * @param {string} name As the API names it in a refusal.
 * @param {string} label
 * @param {Attributes & { hint?: string }} [attributes]
 */
export function field(name, label, attributes) {
  const { hint, ...input } = { required: true, ...attributes };
  return h("label.field", null,
    h("span", null, label, !input.required && h("small", null, formText("optional"))),
    h("input", { name, ...input }),
    hint && h("small", null, hint));
}

/** @param {HTMLLabelElement} label What `field` gave. */
export const inputOf = (label) => /** @type {HTMLInputElement} */ (label.querySelector("input"));

/**
 * What `submit` throws is shown as a sentence, with its `input` or else its `field` marked, and what was typed stays.
 * @param {Child} fields
 * @param {string} submitLabel
 * @param {(values: Record<string, string>) => Promise<unknown>} submit
 */
export function form(fields, submitLabel, submit) {
  const fault = Object.assign(alertLine(), { id: `fault-${++forms}` });
  const sender = h("button.button", { type: "submit" }, submitLabel);
  const element = h("form.stack", { onsubmit, oninput: ({ target }) => unmark(target) }, fields, fault, sender);

  /** @param {Element} input */
  function unmark(input) {
    input.removeAttribute("aria-invalid");
    input.removeAttribute("aria-describedby");
  }

  /** @param {Event} event */
  async function onsubmit(event) {
    event.preventDefault();
    if (sender.ariaDisabled === "true") return;
    sender.ariaDisabled = "true";
    setText(fault, "");
    [...element.elements].forEach(unmark);
    try {
      await submit(/** @type {Record<string, string>} */ (Object.fromEntries(new FormData(element))));
    } catch (error) {
      setText(fault, explain(error));
      const input = /** @type {HTMLElement | null} */ (element.elements.namedItem(error.input ?? error.field ?? ""));
      input?.setAttribute("aria-invalid", "true");
      input?.setAttribute("aria-describedby", fault.id);
      input?.closest("details")?.setAttribute("open", "");
      input?.focus();
    } finally {
      sender.ariaDisabled = "false";
    }
  }

  return element;
}

/**
 * A button that takes one click at a time, and tells `fault` what its action throws.
 * @param {string} selector
 * @param {string} label
 * @param {Element} fault
 * @param {() => Promise<unknown>} action
 */
export function actionButton(selector, label, fault, action) {
  const element = button(selector, label, async () => {
    if (element.ariaDisabled === "true") return;
    element.ariaDisabled = "true";
    setText(fault, "");
    await action().catch((error) => setText(fault, explain(error)));
    element.ariaDisabled = "false";
  });
  return element;
}
