package io.seckill.console.preflight;

import static io.seckill.console.text.Messages.tr;

import io.seckill.console.text.Ailments;
import io.seckill.console.text.Formats;
import io.seckill.console.text.Messages;
import io.seckill.model.Json;
import io.seckill.model.live.Health;
import io.seckill.model.live.Status;
import io.seckill.model.payment.PayWith;
import io.seckill.model.sale.Finding;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;

/** A finding as a sentence. The server's own is English, with amounts in minor units. */
record Wording(Finding finding, String currency, Status status) {
    String text() {
        return switch (finding.code()) {
            case STOCK_FROZEN -> tr("%s units are set aside for this sale alone.", count(0));
            case DRAFT -> tr("This is a draft. Scheduling it freezes its %s units.", count(0));
            case PRODUCT_TWICE ->
                tr("Another sale of %s starts at the same time, so one shopper can buy in both.", value(0));
            case PRICE_USUAL -> tr("%s, usually %s.", money(0), money(1));
            case PRICE_FAR_BELOW ->
                tr("%s costs %s, under a fifth of its usual %s. Is a digit missing?", value(0), money(1), money(2));
            case PRICE_ZERO -> tr("%s costs nothing.", value(0));
            case PICTURED -> tr("Shoppers see a picture.");
            case NO_PICTURE -> tr("%s has no picture.", value(0));
            case USUAL_HOUR -> tr("%s in the shop's zone, %s.", value(0), value(1));
            case ODD_HOUR -> tr("It starts at %s in the shop's zone, %s. Is that meant?", value(0), value(1));
            case PAUSED -> tr("The sale is paused, and sells nothing until it is resumed.");
            case FAIR_START ->
                tr(
                        "A fair start: the lobby is open for %s, and a turn must be claimed within %s seconds.",
                        length(0), count(1));
            case LOBBY_TOO_SHORT -> tr("The lobby is open for only %s seconds, so being fast still matters.", count(0));
            case CLAIM_TOO_SHORT ->
                tr("A turn must be claimed within %s seconds, which people may miss and scripts will not.", count(0));
            case OPEN_TO_ALL -> tr("Anyone may enter.");
            case RESTRICTED -> tr("Access codes: %s. Invited customers: %s.", count(0), count(1));
            case NO_GUESTS -> tr("The sale is for invited customers, and nobody is invited.");
            case PAYABLE ->
                tr(
                        "Winners can pay by: %s.",
                        Messages.labels(Stream.of(value(0).split(", ", -1))
                                .map(name -> Json.constant(PayWith.class, name))
                                .toList()));
            case PRETEND_PAYMENTS ->
                tr("Winners can pay with test keys or at the pretend checkout, which take no money.");
            case NO_WAY_TO_PAY ->
                tr("Winners have no way to pay. Until an owner sets one up, each payment must be recorded by hand.");
            case CURRENCY_NOT_TAKEN -> tr("None of your payment providers takes %s.", value(0));
            case UNDER_SMALLEST_CHARGE -> tr("%s is under the provider's smallest charge, %s.", money(0), money(1));
            case NO_PUBLIC_URL ->
                tr(
                        "The checkout would send shoppers back to %s. An owner states the shop's public address under Settings.",
                        value(0));
            case SIGN_IN_OPEN -> tr("New shoppers can sign in.");
            case SIGN_UP_CLOSED ->
                tr("Sign-up is closed or cannot send its codes, so only shoppers who have an account can buy.");
            case NO_SIGN_IN ->
                tr(
                        "Nobody can sign in: sign-up is closed or cannot send its codes, and there is no account and no single sign-on.");
            case WINNERS_TOLD -> tr("Winners are told by mail, SMS or your webhook.");
            case WINNERS_NOT_TOLD -> tr("No mail, SMS or webhook is working, so winners learn only on the page.");
            case WAITING_WINNERS_NOT_TOLD ->
                tr(
                        "No mail, SMS or webhook is working, so those who win a draw or a turn on the waitlist are never told.");
            case MAIL_TOO_SLOW ->
                tr(
                        "A mail to each of %s shoppers takes %s, which is longer than the %s that they can wait.",
                        count(0), length(1), length(2));
            case GATE_LOADED -> tr("Redis and the ledger agree: %s units are available.", count(0));
            case GATE_NOT_LOADED -> tr("Not loaded yet. That happens by itself before the start, or now with Preload.");
            case BOOKS_UNBALANCED -> tr("The books do not balance. %s", value(0));
            case SERVICES_UP -> tr("MySQL, Redis and RabbitMQ answer, and Redis stores every purchase on disk.");
            case REDIS_DURABILITY_UNKNOWN ->
                tr("All answer, but Redis does not say whether it stores purchases on disk.");
            case REDIS_NOT_DURABLE ->
                tr(
                        "All answer, but a crash of Redis could lose the latest purchases. Set appendonly yes and appendfsync always.");
            case TROUBLES, SERVICE_DOWN -> ailments();
            case WORKERS_STORING ->
                tr("Nodes storing orders: %s of %s. Purchases waiting: %s.", count(0), count(1), count(2));
            case WORKER_STALLED -> tr("A node's relay or worker has stalled. Live shows which.");
            case NO_WORKER -> tr("No node is storing orders.");
            case CLOCKS_AGREE ->
                tr("The nodes, Redis and MySQL are within %s of each other.", Formats.millis((double) number(0)));
            case CLOCKS_APART ->
                tr("A clock is %s away from MySQL's. Run NTP on every machine.", Formats.millis((double) number(0)));
        };
    }

    private String ailments() {
        List<Health.Service> unreachable = Ailments.unreachable(status.down(), status.troubles());
        if (!unreachable.isEmpty()) {
            return tr("The server cannot reach %s.", Messages.labels(unreachable));
        }
        return status.troubles().isEmpty() ? finding.detail() : Ailments.describe(status.troubles());
    }

    private String value(int index) {
        return finding.values().get(index);
    }

    private long number(int index) {
        return Long.parseLong(value(index));
    }

    private String count(int index) {
        return Formats.count(number(index));
    }

    private String money(int index) {
        return Formats.money(number(index), currency);
    }

    private String length(int index) {
        return Formats.length(Duration.ofSeconds(number(index)));
    }
}
