package io.seckill.server.notice;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.seckill.model.Ids;
import io.seckill.model.Json;
import io.seckill.model.account.Language;
import io.seckill.model.live.Trouble;
import io.seckill.model.notice.Channel;
import io.seckill.model.notice.NoticeKind;
import io.seckill.model.notice.NoticePreview;
import io.seckill.model.order.OrderStatus;
import io.seckill.server.channel.Letter;
import io.seckill.server.channel.Message;
import io.seckill.server.channel.Setup;
import io.seckill.server.channel.Stationery;
import io.seckill.server.ledger.OrderRow;
import io.seckill.server.ledger.SaleRow;
import io.seckill.server.outbox.Alert;
import io.seckill.server.outbox.NoticeRow;
import io.seckill.server.platform.ShopZone;
import io.seckill.server.platform.Sql;
import io.seckill.server.sale.Listing;
import java.time.ZoneId;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Writes a round's messages from the ledger as it is now. */
public record Composer(Setup setup, Stationery stationery, Reminders reminders, ShopZone shopZone) {
    /** What becomes of a notice whose turn has come. */
    sealed interface Verdict {
        record Send(Message message) implements Verdict {}

        record Later(long dueAtMillis) implements Verdict {}

        record Drop() implements Verdict {}
    }

    /** In the order of the notices, of which there must be at least one. Awaits. */
    List<Verdict> compose(Sql sql, List<NoticeRow> notices, long nowMillis) {
        Subjects subjects = new Subjects(sql, notices);
        return notices.stream()
                .map(notice -> notice.shopperId() == NoticeRow.STAFF
                        ? toStaff(notice)
                        : toShopper(notice, subjects, nowMillis))
                .toList();
    }

    private Verdict toStaff(NoticeRow notice) {
        String[] parts = requireNonNull(notice.detail()).split(" ", 2);
        return setup.rules().staffEmails().contains(parts[0])
                ? new Verdict.Send(alert(notice.shown().id(), parts[0], notice.kind(), Alert.read(parts[1])))
                : new Verdict.Drop();
    }

    Message.Mail alert(String id, String to, NoticeKind kind, Alert alert) {
        return stationery.mail(
                id,
                to,
                Json.name(kind),
                AlertWording.of(kind, alert, setup.rules().language(), shopZone.get()));
    }

    private Verdict toShopper(NoticeRow notice, Subjects subjects, long nowMillis) {
        NoticeKind kind = notice.kind();
        Listing listing = subjects.sale(notice);
        OrderRow order = subjects.order(notice);
        Contact contact = subjects.contact(notice);
        boolean byMail = notice.shown().channel() == Channel.MAIL;
        String to =
                byMail ? contact.email() : Rules.goesBySms(kind, setup.rules().smsNotices()) ? contact.phone() : null;
        if (to == null
                || (order == null && !subjects.wantsReminder(notice))
                || (kind == NoticeKind.REFUNDED && subjects.money(notice).isEmpty())
                || !Rules.isTrue(kind, listing.row(), order, notice.detail(), nowMillis)) {
            return new Verdict.Drop();
        }
        long dueAtMillis = Rules.dueAt(kind, listing.row(), order);
        if (dueAtMillis > nowMillis) {
            return new Verdict.Later(dueAtMillis);
        }
        Letter letter = Wording.of(
                kind,
                requireNonNullElse(contact.language(), setup.rules().language()),
                facts(notice, listing, order, subjects));
        String id = notice.shown().id();
        return new Verdict.Send(
                byMail
                        ? stationery.mail(id, to, Json.name(kind), letter)
                        : stationery.sms(id, to, Json.name(kind), letter));
    }

    private Facts facts(NoticeRow notice, Listing listing, @Nullable OrderRow order, Subjects subjects) {
        SaleRow sale = listing.row();
        Subjects.Money money = subjects.money(notice)
                .orElseGet(() -> new Subjects.Money(
                        Facts.Charges.of(order == null ? 0 : order.amountMinor(sale)), sale.currency()));
        return new Facts(
                Ids.SALE.format(sale.id()),
                notice.shown().orderId(),
                (order == null ? listing.name() : listing.soldAs(order).name())
                        + (sale.option() == null ? "" : " (" + sale.option() + ")"),
                order == null ? 1 : order.quantity(),
                money.currency(),
                ZoneId.of(sale.zone()),
                sale.startsAt(),
                sale.endsAt(),
                order == null ? null : order.expiresAt(),
                order == null ? null : order.place(),
                subjects.position(notice),
                sale.isFairStart() && order != null && (order.status() == OrderStatus.ENTERED || order.unclaimed()),
                money.charges(),
                order == null ? null : order.trackingNumber(),
                order == null ? reminders.token(sale.id(), notice.shopperId()) : null);
    }

    NoticePreview preview(NoticeKind kind, Language language, long nowMillis) {
        Letter letter = kind == NoticeKind.TROUBLE || kind == NoticeKind.TROUBLE_OVER
                ? AlertWording.of(
                        kind,
                        new Alert(new Trouble(Trouble.Kind.SERVICE_DOWN, "redis"), nowMillis),
                        language,
                        shopZone.get())
                : Wording.of(kind, language, Facts.sample(kind, language, shopZone.get(), nowMillis));
        Message.Mail mail = stationery.mail("preview", "", Json.name(kind), letter);
        return new NoticePreview(mail.subject(), mail.text(), mail.html(), stationery.shortText(letter));
    }
}
