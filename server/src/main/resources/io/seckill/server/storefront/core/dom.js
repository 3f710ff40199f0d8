// Builds elements. Text only ever becomes text nodes, so nothing that anyone typed can become markup.

const ICONS = {
  bag: "M5 8h14l-1 12H6zM9 10V7a3 3 0 0 1 6 0v3",
  user: "M12 4a4 4 0 1 0 0 8 4 4 0 0 0 0-8M5 20c1-7 13-7 14 0",
  back: "M14 6l-6 6 6 6",
  check: "M5 12.5l4.5 4.5L19 7.5",
  clock: "M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18M12 7v5l3 2",
  close: "M6 6l12 12M18 6L6 18",
  box: "M12 3l8 4.5v9L12 21l-8-4.5v-9zM4 7.5l8 4.5 8-4.5M12 12v9",
};

/** @typedef {keyof typeof ICONS} IconName */

/**
 * `h("a.button", { href, onclick }, "text", child)`. Attributes that are null or false are left out, as are empty children.
 * @template {string} Selector
 * @param {Selector} selector
 * @param {Attributes | null} [attributes]
 * @param {Child[]} children
 */
export function h(selector, attributes, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag);
  if (classes.length > 0) element.classList.add(...classes);
  for (const [name, value] of Object.entries(attributes ?? {})) {
    if (typeof value === "function") element.addEventListener(name.slice("on".length), value);
    else if ((value ?? false) !== false) element.setAttribute(name, value === true ? "" : `${value}`);
  }
  fill(element, children);
  return /** @type {ElementOf<Selector>} */ (element);
}

/**
 * @param {Element} element
 * @param {Child[]} children
 */
export function fill(element, ...children) {
  element.replaceChildren(.../** @type {any[]} */ (children).flat(Infinity).filter(Boolean));
}

/**
 * An element that is known to be there.
 * @param {string} selector
 * @param {ParentNode} within
 */
export const find = (selector, within = document) => /** @type {HTMLElement} */ (within.querySelector(selector));

/**
 * Leaves equal text alone, so that a screen reader does not hear it again.
 * @param {Element} element
 * @param {string} text
 */
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

const drawnFrom = new WeakMap();

/**
 * Fills the element anew only when the data differs from last time, which keeps focus and selection where they are.
 * @param {Element} element
 * @param {unknown} data
 * @param {() => Child} draw
 */
export function redraw(element, data, draw) {
  const key = JSON.stringify([data]);
  if (drawnFrom.get(element) === key) return;
  drawnFrom.set(element, key);
  const focused = element.contains(document.activeElement) && document.activeElement?.getAttribute("data-key");
  fill(element, draw());
  if (focused) (find(`[data-key="${CSS.escape(focused)}"]`, element) ?? find("[data-key]", element))?.focus({ preventScroll: true });
}

/**
 * @param {string} outline
 * @param {Record<string, string>} attributes
 */
export function drawing(outline, attributes) {
  const [svg, path] = ["svg", "path"].map((tag) => document.createElementNS("http://www.w3.org/2000/svg", tag));
  path.setAttribute("d", outline);
  for (const [name, value] of Object.entries(attributes)) svg.setAttribute(name, value);
  svg.append(path);
  return svg;
}

/** @param {IconName} name */
export const icon = (name) => drawing(ICONS[name], { viewBox: "0 0 24 24", class: "icon", "aria-hidden": "true" });

/**
 * @param {string} selector Such as `button.link`.
 * @param {Child} label
 * @param {() => unknown} onclick
 * @param {Attributes} [more]
 */
export const button = (selector, label, onclick, more) => h(selector, { type: "button", onclick, ...more }, label);

/** Says what went wrong, and takes no room until then. */
export const alertLine = () => h("p.notice", { role: "alert" });

/**
 * The rows of a description list, without those that have no value.
 * @param {[name: string, value: Child][]} facts
 */
export const rows = (facts) => facts.map(([name, value]) => value && [h("dt", null, name), h("dd", null, value)]);

/** @param {string} text */
export const announce = (text) => setText(find("#announcer"), text);
