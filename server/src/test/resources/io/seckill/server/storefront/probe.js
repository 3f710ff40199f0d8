// Runs in each page before its own scripts, for `Visitor`. It finds things by the words that a shopper sees or hears.

addEventListener("securitypolicyviolation", (event) => console.error(`Against the content policy: ${event.blockedURI}`));

const tidy = (text) => text.replace(/\s+/g, " ").trim();

const nameOf = (element) => tidy(element.getAttribute("aria-label") ?? element.textContent);

const shown = (selector) =>
  [...document.querySelectorAll(selector)].filter((element) => element.checkVisibility() && !element.closest("[inert]"));

/** An exact name comes before one that merely begins so. */
function named(selector, name) {
  const all = shown(selector);
  return all.find((element) => nameOf(element) === name) ?? all.find((element) => nameOf(element).startsWith(name));
}

const control = (label) => named("label", label)?.querySelector("input, select");

globalThis.probe = {
  named,
  control,
  text: () => tidy(document.body.innerText),
  fact: (name) => tidy(shown("dt").find((term) => nameOf(term) === name)?.nextElementSibling.innerText ?? ""),
  alerts: () => shown("[role=alert]").map(nameOf).join(),

  /** The middle of an enabled control, once nothing covers it. */
  target(name) {
    const element = named("button, a, label", name);
    if (!element || element.ariaDisabled === "true") return null;
    element.scrollIntoView({ block: "center" });
    const box = element.getClientRects()[0];
    const point = [Math.round(box.x + box.width / 2), Math.round(box.y + box.height / 2)];
    return element.contains(document.elementFromPoint(...point)) && point.join();
  },

  fill(label, value) {
    const input = control(label);
    if (!input) return false;
    input.focus();
    input.value = value;
    return ["input", "change"].map((type) => input.dispatchEvent(new Event(type, { bubbles: true })));
  },

  /** What the test gave as soon as it is truthy, or nothing after half a second. */
  async soon(test) {
    for (let tries = 0; tries < 20 && !test(); tries++) await new Promise((resolve) => setTimeout(resolve, 25));
    return String(test() || "");
  },

  async flaws() {
    const { violations } = await globalThis.axe.run({ resultTypes: ["violations"], preload: false });
    const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
    const width = document.documentElement.clientWidth;
    const tooWide = shown("body *").filter((element) => !element.closest(".hero nav") && element.getBoundingClientRect().right > width + 1);
    return [
      ...serious.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html} ${node.failureSummary}`)),
      ...tooWide.map((element) => `too wide: ${element.localName}.${element.classList}`),
    ].join("\n");
  },
};
