// One of the merchant's own pages. Its text stays text: only headings, lists and addresses are recognised.
import { fill, h } from "../core/dom.js";
import { ApiError, read } from "../core/http.js";
import { main, setTitle } from "../core/shell.js";
import { chinese, dateAndTime, query, words } from "../core/text.js";
import { common } from "../core/words.js";

const LINK = /(https?:\/\/[\w.~:/?#@!$&*+,;=%-]*[\w/]|[\w.+-]{1,64}@[\w-]+(?:\.[\w-]+)+)/;

const t = words({
  version: ["Version {version}, in force from {time}", "第 {version} 版，{time} 起生效"],
  "error.no_terms_then": ["The shop had not published terms at that time.", "当时商家尚未发布条款。"],
});

/** @param {string} line */
const withLinks = (line) => line.split(LINK).map((part, index) =>
  (index % 2 ? h("a", { href: /^https?:/.test(part) ? part : `mailto:${part}` }, part) : part));

/** @param {string} text */
function blocks(text) {
  const elements = [];
  let open = /** @type {Element | null} */ (null);
  for (const line of text.split("\n").map((each) => each.trim())) {
    const [, mark, rest] = /** @type {string[]} */ (line.match(/^(?:(#+|-) +)?(.*)/s));
    const tag = mark === "-" ? "ul" : "p";
    if (!line || mark?.startsWith("#")) {
      open = null;
      if (line) elements.push(h("h2", null, rest));
      continue;
    }
    if (open?.localName !== tag) elements.push((open = h(tag)));
    open.append(tag === "ul" ? h("li", null, withLinks(rest)) : h("span", null, withLinks(line)));
  }
  return elements;
}

/** @type {Page} */
export async function shopPage() {
  const name = /** @type {const} */ (["terms", "privacy", "returns", "contact"]).find((each) => each === query.get("name"));
  if (!name) throw new ApiError({ code: "not_found" });
  const which = new URLSearchParams([...query].filter(([key]) => key === "version" || key === "at"));
  const page = await read(`/api/shop/pages/${name}?${which}`).catch((error) => {
    throw error.code === "not_found" && which.has("at") ? new ApiError({ code: "no_terms_then" }) : error;
  });
  const inChinese = chinese ? page.chinese !== null : page.english === null;
  return () => {
    setTitle(common(name));
    fill(main, h("article.narrow.panel.stack", null,
      h("h1", null, common(name)),
      h("div.prose.stack", { lang: inChinese ? "zh-CN" : "en" }, blocks(inChinese ? page.chinese : page.english)),
      name !== "contact" && h("p.print", null, t("version", { version: page.version, time: dateAndTime(page.publishedAt, { year: "numeric" }) }))));
  };
}
