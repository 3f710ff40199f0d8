// What the sale page shows of a fair start: the shopper's place, or what there is to know before taking one.
import { passed, timing } from "../core/clock.js";
import { button, h, rows } from "../core/dom.js";
import { locale } from "../core/text.js";
import { heading } from "../order/card.js";
import { itemRow } from "../order/facts.js";
import { allows } from "../order/states.js";
import { alertsOn } from "./attention.js";
import { chanceOfTurn, oddsOf } from "./standing.js";
import { isBeforeStart, LINE_STATES } from "./states.js";
import { t } from "./words.js";

/** @typedef {"leaveLobby" | "leaveLine" | "decline"} Leaving */
/** @typedef {{ claim(): unknown, leave(way: Leaving): unknown, alertMe(): unknown }} Commands */

const WAYS_TO_LEAVE = /** @type {const} */ ([["leaveDraw", "leaveLobby"], ["leaveList", "leaveLine"], ["cancel", "decline"]]);

/** @param {number} number */
const count = (number) => number.toLocaleString(locale);

/**
 * All that the card shows, so that it is drawn again only when one of these changes.
 * @param {import("./place.js").Place} place
 * @param {Sale} sale The place's own size.
 */
export function viewOf(place, sale) {
  const { state, size, order, ahead, seedHolds } = place;
  const { turns, walkAways } = size.counts;
  const unitsEach = Math.max(1, Math.min(sale.maxQuantity, (sale.stock - size.left) / Math.max(1, turns - walkAways)));
  const waits = state === LINE_STATES.in_line || state === LINE_STATES.line_paused;
  return {
    state,
    order,
    seedHolds,
    startsAt: state === LINE_STATES.in_lobby && size.startsAt,
    claimBy: state === LINE_STATES.yours && place.claimBy,
    standing: waits && ahead !== null && { ahead, unsold: size.left + size.held, odds: oddsOf(chanceOfTurn(size, ahead, unitsEach)) },
    alerts: state.tone === "waiting" && alertsOn(),
  };
}

/**
 * @param {ReturnType<typeof viewOf>} view
 * @param {Commands} commands
 */
export function placeCard({ state, order, seedHolds, startsAt, claimBy, standing, alerts }, commands) {
  return h("div.order", { "data-tone": state.tone ?? "" },
    heading(state),
    startsAt && [timing(t("drawnIn"), startsAt), h("p.hint", null, t("promise"))],
    claimBy && [timing(t("timeToClaim"), claimBy), button("button.button", t("claim"), commands.claim, { "data-key": "claim" })],
    h("dl.facts", null,
      itemRow(order),
      standing && rows([
        [t("ahead"), h("b", null, standing.ahead === 0 ? t("nobody") : t("about", { count: standing.ahead }))],
        [t("unsold"), count(standing.unsold)],
        [t("odds"), h("b", null, t(standing.odds))],
      ])),
    standing && h("p.print", null, t("oddsNote")),
    alerts && alerts !== "off" && h("p.hint", null, t(alerts === "all" ? "alertsAll" : "alertsSound")),
    h("div.actions", null,
      alerts === "off" && button("button.button", t("alertMe"), commands.alertMe, { "data-key": "alert" }),
      WAYS_TO_LEAVE.map(([action, way]) =>
        allows(state, action) && button("button.button.plain", t(way), () => commands.leave(way), { "data-key": way }))),
    seedHolds !== null && h(seedHolds ? "p.print" : "p.notice", null, t(seedHolds ? "seedHolds" : "seedDiffers")));
}

/**
 * For someone who has no place.
 * @param {SizeLine} size
 */
export function introduction(size) {
  const { stage, counts, lobbyOpensAt } = size;
  if (!isBeforeStart(size)) {
    return stage === "serving" && counts.waiting > 0 && [
      h("p.hint", null, t("latecomers")),
      h("dl.facts", null, rows([[t("inLine"), count(counts.waiting)], [t("unsold"), count(size.left + size.held)]])),
    ];
  }
  return h("div.order", null,
    !passed(lobbyOpensAt) && timing(t("opensIn"), lobbyOpensAt),
    h("p.hint", null, t("promise")),
    counts.lobby > 0 && h("dl.facts", null, rows([[t("inLobby"), count(counts.lobby)]])));
}
