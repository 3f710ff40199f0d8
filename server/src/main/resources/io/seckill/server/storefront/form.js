import { h, setText } from "./dom.js";
import { explain, t } from "./text.js";

export function field(name, attributes = {}, label = t(`label.${name}`)) {
  const { hint, ...input } = { required: true, ...attributes };
  return h("label.field", null,
    h("span", null, label, !input.required && h("small", null, t("optional"))),
    h("input", { name, ...input }),
    hint && h("small", null, hint));
}

/** `submit` gets the fields' values. What it throws is shown as a sentence, and what was typed stays. */
export function form(fields, submitLabel, submit) {
  const fault = h("p.notice", { role: "alert" });
  const button = h("button.button", { type: "submit" }, submitLabel);
  const element = h("form.stack", { onsubmit }, fields, fault, button);

  async function onsubmit(event) {
    event.preventDefault();
    if (button.ariaDisabled === "true") return;
    button.ariaDisabled = "true";
    setText(fault, "");
    for (const input of element.elements) input.ariaInvalid = null;
    try {
      await submit(Object.fromEntries(new FormData(element)));
    } catch (error) {
      setText(fault, explain(error));
      const input = element.elements.namedItem(error.field ?? "");
      input?.setAttribute("aria-invalid", "true");
      input?.focus();
    } finally {
      button.ariaDisabled = null;
    }
  }

  return element;
}
