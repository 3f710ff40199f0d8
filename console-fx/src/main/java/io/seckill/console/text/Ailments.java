package io.seckill.console.text;

import static io.seckill.console.text.Messages.tr;
import static java.util.Objects.requireNonNullElse;

import io.seckill.model.live.Health;
import io.seckill.model.live.Trouble;
import io.seckill.model.order.GateLoss;
import java.util.List;
import java.util.stream.Collectors;

/** What is wrong with the installation, in the merchant's language. */
public final class Ailments {
    private static final int LOSSES_NAMED = 5;

    private Ailments() {}

    /** The services that are down for no cause that a trouble names. */
    public static List<Health.Service> unreachable(List<Health.Service> down, List<Trouble> troubles) {
        return down.stream()
                .filter(service ->
                        troubles.stream().noneMatch(trouble -> trouble.kind().service() == service))
                .toList();
    }

    /** Empty when there are none. */
    public static String describe(List<Trouble> troubles) {
        return troubles.stream().map(Ailments::describe).collect(Collectors.joining(" "));
    }

    /** The part that the shell shows. */
    public static String onEveryScreen(List<Trouble> troubles) {
        return describe(troubles.stream().filter(Ailments::showsEverywhere).toList());
    }

    public static String notOnEveryScreen(List<Trouble> troubles) {
        return describe(
                troubles.stream().filter(trouble -> !showsEverywhere(trouble)).toList());
    }

    /** Of a sale's losses, newest first. Empty when there are none. */
    public static String ofLosses(List<GateLoss> losses) {
        if (losses.isEmpty()) {
            return "";
        }
        String times = losses.stream()
                        .limit(LOSSES_NAMED)
                        .map(loss -> Formats.timestamp(loss.at()))
                        .collect(Collectors.joining("; "))
                + (losses.size() > LOSSES_NAMED ? "; …" : "");
        long purchases = losses.stream().mapToLong(GateLoss::purchases).sum();
        return purchases == 0
                ? tr("Redis lost this sale's gate at %s. Purchases accepted just before may have been rejected.", times)
                : tr(
                        "Redis lost this sale's gate at %s. Accepted purchases that were rejected: at least %s. Their units went back on sale.",
                        times, Formats.count(purchases));
    }

    private static boolean showsEverywhere(Trouble trouble) {
        return switch (trouble.kind()) {
            case WEBHOOK_GONE, WEBHOOK_FAILING, CERTIFICATE_NOT_RENEWED, SHOP_ON_STANDBY -> true;
            default -> false;
        };
    }

    private static String describe(Trouble trouble) {
        String subject = requireNonNullElse(trouble.subject(), "");
        return switch (trouble.kind()) {
            case MYSQL_READ_ONLY -> tr("MySQL is read-only, so no order or payment can be stored.");
            case MYSQL_DISK_FULL -> tr("MySQL's disk is full, so no order or payment can be stored.");
            case MYSQL_NOT_COMMITTING -> tr("MySQL answers but stores nothing. Its disk may be full.");
            case REDIS_FULL -> tr("Redis has run out of memory, so nobody can buy.");
            case RABBITMQ_MEMORY_ALARM -> tr("RabbitMQ has a memory alarm. Orders are stored without it, more slowly.");
            case RABBITMQ_DISK_ALARM -> tr("RabbitMQ has a disk alarm. Orders are stored without it, more slowly.");
            case JOB_FAILING -> tr("The background job %s keeps failing. The server's log says why.", subject);
            case JOB_STALLED -> tr("The background job %s has stalled. Restart the server.", subject);
            case SALE_STUCK -> tr("The books of sale %s are locked or damaged. The other sales go on.", subject);
            case CLOCK_STEPPED ->
                tr("MySQL's clock has jumped. If it jumped forward, holds and running sales were given the time back.");
            case WEBHOOK_GONE ->
                tr(
                        "Webhook %s answered 410 and was switched off. Its events are kept until you switch it on in Settings.",
                        subject);
            case WEBHOOK_FAILING ->
                tr(
                        "Messages to webhook %s are not getting through. They are kept; its deliveries in Settings say why.",
                        subject);
            case SERVICE_DOWN, BOOKS_UNBALANCED, MONEY_OWED, PREFLIGHT_FAILING ->
                trouble.kind().sentence();
            case MAIL_FAILING -> tr("Mail is not getting through. It is kept; the log in Settings says why.");
            case SMS_FAILING -> tr("SMS are not getting through. They are kept; the log in Settings says why.");
            case PROVIDER_FAILING -> tr("Calls to the payment provider %s are failing.", subject);
            case REFUND_FAILED -> tr("A refund has failed, and the money is still owed.");
            case PAYMENT_DISPUTED -> tr("A shopper disputes a payment. Answer it at the payment provider.");
            case PAYMENTS_UNEXPLAINED ->
                tr("The latest statement from %s has lines that the books do not explain.", subject);
            case CERTIFICATE_NOT_RENEWED ->
                tr(
                        "The HTTPS certificate of %s could not be renewed. Browsers will refuse the shop once it expires. The server's log says why.",
                        subject);
            case BACKUP_OLD -> tr("The last good backup is old. Backups in Settings says why.");
            case SHOP_ON_STANDBY ->
                tr(
                        "This shop was restored from a backup. It sells and sends nothing until an owner reopens it under Backups in Settings.");
            case PAYMENTS_UNDECIDED ->
                tr("Payments made after the backup have no order. Decide each under Backups in Settings.");
        };
    }
}
