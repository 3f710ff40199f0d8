package io.seckill.server.notice;

import io.seckill.model.ErrorCode;
import io.seckill.model.notice.NoticeKind;
import io.seckill.model.notice.Reminder;
import io.seckill.server.books.Phase;
import io.seckill.server.channel.Setup;
import io.seckill.server.channel.Stationery;
import io.seckill.server.ledger.SaleRow;
import io.seckill.server.platform.Clock;
import io.seckill.server.platform.Database;
import io.seckill.server.platform.Refusal;
import io.seckill.server.platform.Sql;
import io.seckill.server.token.Vault;
import io.seckill.server.web.Access;
import io.seckill.server.web.Call;
import io.seckill.server.web.Route;
import io.seckill.server.web.Routes;
import java.util.List;
import java.util.Optional;

/** "Remind me": who wants to hear that a sale is about to start. Calls await. */
public record Reminders(Database database, Clock clock, Setup setup, Vault vault) {
    private static final String PATH = "/api/sales/{id}/reminder";
    private static final String FORGET = "DELETE FROM reminders WHERE sale_id = ? AND shopper_id = ?";
    private static final String TOKEN_MARK = "r ";
    private static final int PER_STEP = 2000;

    public void addTo(Routes routes) {
        routes.add(Route.get(PATH, "Whether the shopper will be reminded of a sale")
                .answers(200, Reminder.class)
                .blocking(call -> database.call(
                        sql -> show(sql, sale(sql, call), call.shopper().id()))));
        routes.add(Route.put(PATH, "Ask for a reminder 15 minutes before a sale")
                .answers(200, Reminder.class)
                .refuses(ErrorCode.WRONG_STATE)
                .blocking(call -> database.call(
                        sql -> ask(sql, sale(sql, call), call.shopper().id()))));
        routes.add(Route.delete(PATH, "Undo a reminder")
                .answers(200, Reminder.class)
                .blocking(call -> database.call(sql -> {
                    SaleRow sale = sale(sql, call);
                    sql.update(FORGET, sale.id(), call.shopper().id());
                    return show(sql, sale, call.shopper().id());
                })));
        routes.add(Route.post(Stationery.UNDO_PATH + "{token}/cancel", "Undo a reminder with the token from its mail")
                .access(Access.PUBLIC)
                .blockingEmpty(call -> undo(call.parameter("token"))));
    }

    private static SaleRow sale(Sql sql, Call call) {
        return SaleRow.find(sql, call.saleId())
                .filter(sale -> sale.phase() != Phase.DRAFT && sale.policy().notifies())
                .orElseThrow(() -> Refusal.notFound("sale"));
    }

    private Reminder show(Sql sql, SaleRow sale, long shopperId) {
        Contact contact = Contact.of(sql, List.of(shopperId)).getOrDefault(shopperId, Contact.NONE);
        return new Reminder(
                sql.number("SELECT COUNT(*) FROM reminders WHERE sale_id = ? AND shopper_id = ?", sale.id(), shopperId)
                        > 0,
                contact.channel(NoticeKind.REMINDER, setup) != null);
    }

    private Reminder ask(Sql sql, SaleRow sale, long shopperId) {
        if (!Rules.isTrue(NoticeKind.REMINDER, sale, null, null, clock.millis())) {
            throw new Refusal(ErrorCode.WRONG_STATE, "The sale is no longer ahead");
        }
        if (!show(sql, sale, shopperId).reachable()) {
            throw new Refusal(
                    ErrorCode.WRONG_STATE, "The account has no proven address to which the shop can send a reminder");
        }
        sql.update(
                "INSERT INTO reminders (sale_id, shopper_id) VALUES (?, ?) ON DUPLICATE KEY UPDATE told = told",
                sale.id(),
                shopperId);
        return new Reminder(true, true);
    }

    /** It can do nothing but undo this one reminder. */
    String token(long saleId, long shopperId) {
        return vault.seal(TOKEN_MARK + saleId + " " + shopperId)
                .replace('+', '-')
                .replace('/', '_')
                .replace("=", "");
    }

    private void undo(String token) {
        String[] ids = Optional.of(token)
                .filter(text -> text.matches("[\\w-]{40,120}") && text.length() % 4 != 1)
                .flatMap(text -> vault.open(text.replace('-', '+').replace('_', '/')))
                .filter(text -> text.matches(TOKEN_MARK + "\\d+ \\d+"))
                .orElseThrow(() -> Refusal.notFound("reminder"))
                .split(" ", 3);
        database.update(FORGET, Long.parseLong(ids[1]), Long.parseLong(ids[2]));
    }

    /** Writes the notices of sales that are about to start. */
    void step() {
        if (!setup.tellsShoppers()) {
            return;
        }
        long nowMillis = clock.millis();
        database.list(
                        "SELECT * FROM sales s WHERE phase = 'live' AND starts_at BETWEEN ? AND ?"
                                + " AND EXISTS (SELECT 1 FROM reminders r WHERE r.sale_id = s.id AND r.told = FALSE) LIMIT 20",
                        SaleRow::read,
                        nowMillis,
                        nowMillis + Rules.REMINDER_LEAD.toMillis())
                .forEach(sale -> database.write(sql -> tell(sql, sale, nowMillis)));
    }

    private void tell(Sql sql, SaleRow sale, long nowMillis) {
        List<Long> shoppers = sql.list(
                "SELECT shopper_id FROM reminders WHERE sale_id = ? AND told = FALSE LIMIT ? FOR UPDATE SKIP LOCKED",
                row -> row.getLong(1),
                sale.id(),
                PER_STEP);
        if (!shoppers.isEmpty()) {
            NewNotices notices = new NewNotices(nowMillis);
            shoppers.forEach(shopper -> notices.add(NoticeKind.REMINDER, shopper, sale, null, null, nowMillis));
            notices.write(sql, setup);
            sql.update(
                    "UPDATE reminders SET told = TRUE WHERE sale_id = ? AND shopper_id IN " + Sql.in(shoppers),
                    sale.id());
        }
    }

    /** Those who were reminded of a sale that has since moved well ahead are reminded again. */
    static void renew(Sql sql, SaleRow sale, long firstShopper, long lastShopper, long nowMillis) {
        if (sale.startsAt() > nowMillis + Rules.REMINDER_LEAD.toMillis()) {
            sql.update(
                    "UPDATE reminders SET told = FALSE WHERE sale_id = ? AND shopper_id BETWEEN ? AND ?",
                    sale.id(),
                    firstShopper,
                    lastShopper);
        }
    }
}
