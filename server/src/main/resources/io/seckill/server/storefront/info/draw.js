// What is public of a draw, what it proves, and how to check it.
import { fill, h, icon, rows } from "../core/dom.js";
import { read } from "../core/http.js";
import { signedIn } from "../core/session.js";
import { main, setTitle } from "../core/shell.js";
import { locale, query, words } from "../core/text.js";
import { keptSeedHash, sha256 } from "../lobby/seed.js";
import { saleAddress } from "../sale/offer.js";
import { myOrder } from "../sale/purchase.js";

const t = words({
  title: ["The draw's proof", "抽签验证信息"],
  open: ["The seed is secret until the entries close. Note its fingerprint now, to compare afterwards.", "报名截止前随机种子保密。请记下它的哈希值，以便事后核对。"],
  closed: ["Entries have closed, and the ranks are still to come.", "报名已截止，名次尚未公布。"],
  drawn: ["The draw has been made.", "抽签已完成。"],
  matches: ["Your browser has checked that the seed matches its fingerprint.", "您的浏览器已核对：随机种子与其哈希值一致。"],
  differs: ["The seed does not match its fingerprint.", "随机种子与其哈希值不一致。"],
  matchesKept: ["Your browser has checked that the seed matches the fingerprint that it noted when you entered.", "您的浏览器已核对：随机种子与您报名时记下的哈希值一致。"],
  differsKept: ["The seed does not match the fingerprint that your browser noted when you entered.", "随机种子与您报名时浏览器记下的哈希值不一致。"],
  seedHash: ["Fingerprint of the secret seed, fixed before entries opened", "随机种子的哈希值（报名开始前已确定）"],
  seed: ["The seed", "随机种子"],
  entries: ["Entries", "报名数"],
  units: ["Units drawn for", "抽签件数"],
  listHash: ["Fingerprint of the list of entries", "报名名单的哈希值"],
  outsideSource: ["Outside value that is mixed in after the close", "截止后加入的外部随机值"],
  outsideValue: ["What it turned out to be", "外部随机值的结果"],
  yourEntry: ["Your entry", "您的报名编号"],
  yourRank: ["Your rank", "您的名次"],
  provesTitle: ["What this proves", "这能证明什么"],
  proves: ["Every rank follows from the seed and the list, and no shopper could steer the result.", "所有名次都由随机种子和报名名单决定，任何顾客都无法左右结果。"],
  withOutside: ["The shop could not steer it either, provided that nobody could know the outside value at the close and that the value above is the true one.", "只要截止时无人能预知外部随机值，且上面的值属实，商家同样无法左右结果。"],
  withoutOutside: ["This draw has no outside value, so it does not prove that someone at the shop who could read the seed added or dropped no entries.", "本次抽签没有外部随机值，因此无法证明能读取随机种子的商家人员没有增删报名。"],
  limits: ["It does not prove that each entry is a different person.", "它也无法证明每份报名都来自不同的人。"],
  latecomers: ["It covers those who were in the lobby at the start. It says nothing of latecomers, who join the end of the line, or of who claimed their turn.", "它只涵盖开抢时已在候场区的顾客，不涉及之后排到队尾的顾客，也不涉及谁认领了名额。"],
  checkTitle: ["Check it yourself", "自行核对"],
  check: ["This command of Seckill, the shop's software, works out every rank again from the public data.", "本店所用软件 Seckill 的这条命令，会根据公开数据重新计算所有名次。"],
  data: ["Download the draw's data (JSON)", "下载抽签数据（JSON）"],
});

/**
 * @param {Record<string, any>} draw
 * @param {Order | null | false} order
 */
function published(draw, order) {
  const code = (/** @type {string | null} */ text) => text && h("code", null, text);
  return h("dl.proof", null, rows([
    [t("seedHash"), code(draw.seedHash)],
    [t("seed"), code(draw.seed)],
    [t("entries"), draw.entries?.toLocaleString(locale)],
    [t("units"), draw.units?.toLocaleString(locale)],
    [t("listHash"), code(draw.listHash)],
    [t("outsideSource"), draw.outsideSource],
    [t("outsideValue"), code(draw.outsideValue)],
    [t("yourEntry"), order && code(order.orderId)],
    [t("yourRank"), order && order.rank?.toLocaleString(locale)],
  ]));
}

/** @type {Page} */
export async function drawPage() {
  const saleId = encodeURIComponent(query.get("id") || "none");
  const path = `/api/sales/${saleId}`;
  const [sale, draw, order] = await Promise.all([read(path), read(`${path}/draw`), signedIn() && myOrder(saleId).catch(() => null)]);
  const kept = keptSeedHash(sale.id);
  const hash = draw.seed && (await sha256(draw.seed));
  const matches = hash === draw.seedHash && hash === (kept ?? hash);
  return () => {
    setTitle(t("title"));
    fill(main, h("div.narrow.stack", null,
      h("a.crumb", { href: saleAddress(sale.id) }, icon("back"), sale.name),
      h("section.panel.stack", null,
        h("h1", null, t("title")),
        h("p", null, t(draw.drawn ? "drawn" : draw.seed ? "closed" : "open")),
        hash && h(matches ? "p.notice.good" : "p.notice", null, t(`${matches ? "matches" : "differs"}${kept ? "Kept" : ""}`)),
        published(draw, order)),
      h("section.panel.stack", null,
        h("h2", null, t("provesTitle")),
        h("p", null, t("proves")),
        h("p", null, t(draw.outsideSource ? "withOutside" : "withoutOutside")),
        h("p", null, t("limits")),
        sale.claimSeconds && h("p", null, t("latecomers"))),
      h("section.panel.stack", null,
        h("h2", null, t("checkTitle")),
        h("p", null, t("check")),
        h("code", null, `./seckill verify-draw ${location.origin}${path}`),
        h("p", null, h("a.link", { href: `${path}/draw`, download: "draw.json" }, t("data"))))));
  };
}
