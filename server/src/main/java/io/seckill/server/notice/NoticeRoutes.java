package io.seckill.server.notice;

import io.seckill.model.Ids;
import io.seckill.model.Json;
import io.seckill.model.Page;
import io.seckill.model.account.Language;
import io.seckill.model.notice.Notice;
import io.seckill.model.notice.NoticeKind;
import io.seckill.model.notice.NoticePreview;
import io.seckill.model.notice.NoticeState;
import io.seckill.server.ledger.OrderId;
import io.seckill.server.ledger.OrderRow;
import io.seckill.server.outbox.NoticeLog;
import io.seckill.server.platform.Clock;
import io.seckill.server.platform.Database;
import io.seckill.server.platform.Refusal;
import io.seckill.server.platform.Sql;
import io.seckill.server.web.Access;
import io.seckill.server.web.Call;
import io.seckill.server.web.Route;
import io.seckill.server.web.Routes;
import java.util.StringJoiner;

/** The log of mail and SMS, and previews. */
public record NoticeRoutes(Database database, Clock clock, Composer composer) {
    private static final String ALL = "/api/admin/notices";

    public void addTo(Routes routes) {
        routes.add(Route.get(ALL, "Mail and SMS of the last 90 days, newest first")
                .query("state", NoticeState.class, "Only those in this state")
                .query("orderId", String.class, "Only those about this order")
                .query("shopperId", String.class, "Only those to this shopper")
                .answersPage(Notice.class)
                .blocking(call -> Page.of(
                        database.call(sql -> NoticeLog.list(sql, condition(sql, call), call.pageSize() + 1)),
                        call.pageSize(),
                        Notice::id)));
        routes.add(Route.post(ALL + "/{id}/resend", "Send a notice again, if it is still true")
                .resumable()
                .answers(200, Notice.class)
                .blocking(call -> database.call(sql -> {
                    NoticeLog.DELIVERIES.resend(sql, call.id(Ids.DELIVERY), clock.millis());
                    return NoticeLog.list(sql, "id = " + call.id(Ids.DELIVERY), 1).stream()
                            .findFirst()
                            .orElseThrow(() -> Refusal.notFound("notice"));
                })));
        routes.add(Route.post("/api/admin/failed-notices/resend", "Resend all notices that have failed")
                .resumable()
                .blockingEmpty(_ -> NoticeLog.DELIVERIES.resendFailed(database, "TRUE", clock.millis())));
        routes.add(Route.delete("/api/admin/failed-notices", "Discard all notices that have failed")
                .access(Access.OWNER)
                .blockingEmpty(_ -> database.deleteAll("notices WHERE state = 'failed'")));
        routes.add(Route.get("/api/admin/notice-preview", "A notice about an invented order")
                .query("kind", NoticeKind.class, "`won` unless it is given")
                .query("language", Language.class, "The shop's unless it is given")
                .answers(200, NoticePreview.class)
                .direct(call -> call.json(
                        200,
                        composer.preview(
                                call.query("kind", NoticeKind.class).orElse(NoticeKind.WON),
                                call.query("language", Language.class)
                                        .orElse(composer.setup().rules().language()),
                                clock.millis()))));
    }

    /** Only numbers and our own constants go into it. An order's notices are found through its shopper. */
    private static String condition(Sql sql, Call call) {
        StringJoiner all = new StringJoiner(" AND ").add("id < " + call.cursor(Ids.DELIVERY, Long.MAX_VALUE));
        call.query("state", NoticeState.class).ifPresent(state -> all.add("state = '" + Json.name(state) + "'"));
        String shopperId = call.query("shopperId");
        if (shopperId != null) {
            all.add("shopper_id = " + Ids.SHOPPER.parse(shopperId));
        }
        String orderId = call.query("orderId");
        if (orderId != null) {
            all.add(OrderId.parse(orderId)
                    .flatMap(id -> OrderRow.find(sql, id))
                    .map(order -> "shopper_id = " + order.shopperId() + " AND sale = "
                            + order.id().saleId() + " AND serial = "
                            + order.id().serial())
                    .orElse("FALSE"));
        }
        return all.toString();
    }
}
