package io.seckill.console.home;

import static io.seckill.console.text.Messages.tr;

import io.seckill.console.session.Destination;
import io.seckill.console.session.SaleBook;
import io.seckill.console.session.SaleGroup;
import io.seckill.console.text.Ailments;
import io.seckill.console.text.Formats;
import io.seckill.console.text.Messages;
import io.seckill.console.ui.Tone;
import io.seckill.model.Page;
import io.seckill.model.client.AdminClient;
import io.seckill.model.live.Status;
import io.seckill.model.payment.Payment;
import io.seckill.model.payment.PaymentState;
import io.seckill.model.sale.Finding;
import io.seckill.model.sale.Preflight;
import io.seckill.model.sale.Sale;
import io.seckill.model.sale.SaleState;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What needs a person now, the most pressing first. */
final class Chores {
    /** Each costs the server a count of a sale's orders, or a preflight. */
    private static final int MAX_DROPS_COUNTED = 25;

    private static final int MAX_DROPS_CHECKED = 3;

    private Chores() {}

    /** What the console knows without asking. */
    static List<Task> seen(List<SaleGroup> drops, @Nullable Status status) {
        List<Task> tasks = new ArrayList<>();
        if (status != null && (!status.down().isEmpty() || !status.troubles().isEmpty())) {
            tasks.add(new Task(
                    "trouble",
                    Tone.DANGER,
                    tr("The system needs attention"),
                    status.troubles().isEmpty() ? Messages.labels(status.down()) : Ailments.describe(status.troubles()),
                    tr("Look"),
                    Destination.LIVE,
                    ""));
        }
        for (SaleGroup drop : drops) {
            Sale sale = drop.lead();
            if (drop.has(size -> size.state() == SaleState.PAUSED)) {
                tasks.add(new Task(
                        "paused",
                        Tone.WARNING,
                        tr("%s is paused", drop.title()),
                        tr("Nobody can buy until you resume it."),
                        tr("Look"),
                        Destination.LIVE,
                        sale.id()));
            } else if (sale.state() == SaleState.DRAWING && sale.outsideSource() != null) {
                tasks.add(new Task(
                        "draw",
                        Tone.WARNING,
                        tr("The draw for %s is waiting", drop.title()),
                        tr("It needs its outside value: %s", sale.outsideSource()),
                        tr("Look"),
                        Destination.LIVE,
                        sale.id()));
            }
        }
        return tasks;
    }

    /** Blocks. */
    static List<Task> read(AdminClient client, List<SaleGroup> drops, Instant now) {
        List<Task> tasks = new ArrayList<>();
        drops.stream()
                .filter(HomeViewModel::isNext)
                .limit(MAX_DROPS_CHECKED)
                .forEach(drop -> unready(client, drop).ifPresent(tasks::add));
        Page<Payment> owed = client.orders().payments(null, PaymentState.OWED, null);
        if (!owed.items().isEmpty()) {
            tasks.add(new Task(
                    "refunds",
                    Tone.WARNING,
                    tr("Refunds due: %s", Formats.count(owed.items().size()) + (owed.next() == null ? "" : "+")),
                    tr("Money that arrived and bought nothing."),
                    tr("Look"),
                    Destination.PAYMENTS,
                    "owed"));
        }
        List<Long> unshipped = drops.stream()
                .filter(drop ->
                        SaleBook.hasStarted(drop.lead(), now) && drop.lead().requiresAddress())
                .limit(MAX_DROPS_COUNTED)
                .map(drop -> client.orders().statement(drop.id()))
                .map(statement -> statement.paidOrders() - statement.shippedOrders())
                .filter(orders -> orders > 0)
                .toList();
        if (!unshipped.isEmpty()) {
            tasks.add(new Task(
                    "to-ship",
                    Tone.ACCENT,
                    tr(
                            "Orders to ship: %s",
                            Formats.count(unshipped.stream()
                                    .mapToLong(Long::longValue)
                                    .sum())),
                    tr("Paid for in your latest sales, and not yet on their way."),
                    tr("verb|Ship"),
                    Destination.ORDERS,
                    "to_ship"));
        }
        return tasks;
    }

    /** A gate loads by itself in time, so that is nothing to do. */
    private static Optional<Task> unready(AdminClient client, SaleGroup drop) {
        Preflight preflight = client.sales().preflight(drop.lead().id());
        List<Finding.Check> open = preflight.findings().stream()
                .filter(finding ->
                        finding.result() != Finding.Result.READY && finding.code() != Finding.Code.GATE_NOT_LOADED)
                .map(Finding::check)
                .distinct()
                .toList();
        return open.isEmpty()
                ? Optional.empty()
                : Optional.of(new Task(
                        "unready",
                        preflight.result() == Finding.Result.BLOCKED ? Tone.DANGER : Tone.WARNING,
                        tr("Check %s before it starts", drop.title()),
                        Messages.labels(open),
                        tr("Look"),
                        Destination.PREFLIGHT,
                        drop.lead().id()));
    }
}
