package io.seckill.console.preflight;

import static io.seckill.console.text.Messages.tr;
import static java.util.Objects.requireNonNullElse;

import io.seckill.console.text.Ailments;
import io.seckill.console.text.Formats;
import io.seckill.console.text.Messages;
import io.seckill.model.account.SignUpMode;
import io.seckill.model.client.AdminClient;
import io.seckill.model.live.Health;
import io.seckill.model.live.NodeStatus;
import io.seckill.model.live.Status;
import io.seckill.model.payment.CheckoutSettings;
import io.seckill.model.sale.Audit;
import io.seckill.model.sale.Sale;
import io.seckill.model.sale.SaleState;
import io.seckill.model.shop.ShopPlace;
import io.seckill.model.simulation.Forecast;
import io.seckill.model.simulation.Simulation;
import io.seckill.model.staff.SignInWays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The facts that Preflight judges, and its judgement of each. */
record Readiness(
        Sale sale,
        @Nullable Audit audit,
        Status status,
        CheckoutSettings checkout,
        ShopPlace place,
        SignInWays signIn) {
    private static final long CLOCK_TOLERANCE_MILLIS = 500;

    /** Blocks. A draft has no books yet. */
    static Readiness read(AdminClient client, String saleId) {
        Sale sale = client.sales().get(saleId);
        Status status = client.live().status();
        boolean auditable = sale.state() != SaleState.DRAFT && !status.down().contains(Health.Service.REDIS);
        return new Readiness(
                sale,
                auditable ? client.sales().audit(saleId) : null,
                status,
                client.orders().checkout(),
                client.shop().place(),
                client.staff().signInWays());
    }

    List<Check> checks(List<Simulation> simulations) {
        return List.of(
                stock().about("stock", tr("Stock frozen")),
                gate().about("gate", tr("Gate preloaded")),
                services().about("services", tr("Services")),
                workers().about("workers", tr("Workers")),
                clocks().about("clocks", tr("Clocks")),
                payment().about("checkout", tr("Checkout")),
                entry().about("sign-in", tr("Shoppers' sign-in")),
                rehearsal(simulations).about("rehearsal", tr("Last rehearsal")));
    }

    private record Finding(Check.Result result, String detail) {
        Check about(String id, String title) {
            return new Check(id, title, result, detail);
        }
    }

    private Finding stock() {
        return sale.state() == SaleState.DRAFT
                ? blocked(tr("This is a draft. Scheduling it freezes its %s units.", Formats.count(sale.stock())))
                : ready(tr("%s units are set aside for this sale alone.", Formats.count(sale.stock())));
    }

    private Finding gate() {
        if (audit != null && !audit.balanced()) {
            return blocked(tr("The books do not balance. %s", String.join(" ", audit.problems())));
        }
        return audit != null && audit.preloaded()
                ? ready(tr("Redis and the ledger agree: %s units are available.", Formats.count(audit.available())))
                : attention(tr("Not loaded yet. That happens by itself before the start, or now with Preload."));
    }

    private Finding services() {
        List<Health.Service> unreachable = Ailments.unreachable(status.down(), status.troubles());
        if (!unreachable.isEmpty()) {
            return blocked(tr("The server cannot reach %s.", Messages.labels(unreachable)));
        } else if (!status.troubles().isEmpty()) {
            String troubles = Ailments.describe(status.troubles());
            return status.down().isEmpty() ? attention(troubles) : blocked(troubles);
        }
        return switch (status.redisPersistence()) {
            case ALWAYS -> ready(tr("MySQL, Redis and RabbitMQ answer, and Redis stores every purchase on disk."));
            case UNKNOWN -> attention(tr("All answer, but Redis does not say whether it stores purchases on disk."));
            case DELAYED, NONE ->
                attention(
                        tr(
                                "All answer, but a crash of Redis could lose the latest purchases. Set appendonly yes and appendfsync always."));
        };
    }

    private Finding workers() {
        List<NodeStatus> nodes = status.nodes();
        long storing = nodes.stream()
                .filter(node -> Boolean.TRUE.equals(node.workerHealthy()))
                .count();
        if (storing == 0) {
            return blocked(tr("No node is storing orders."));
        }
        return nodes.stream().allMatch(node -> node.relayHealthy() && !Boolean.FALSE.equals(node.workerHealthy()))
                ? ready(tr(
                        "Nodes storing orders: %s of %s. Purchases waiting: %s.",
                        storing, nodes.size(), Formats.count(status.backlog())))
                : attention(tr("A node's relay or worker has stalled. Live shows which."));
    }

    private Finding clocks() {
        long worst = status.nodes().stream()
                .mapToLong(node -> Math.abs(node.clockOffsetMillis()))
                .reduce(Math.abs(requireNonNullElse(status.redisClockOffsetMillis(), 0L)), Math::max);
        return worst <= CLOCK_TOLERANCE_MILLIS
                ? ready(tr(
                        "The nodes, Redis and MySQL are within %s of each other.",
                        Formats.millis((double) Math.max(1, worst))))
                : attention(tr(
                        "A clock is %s away from MySQL's. Run NTP on every machine.", Formats.millis((double) worst)));
    }

    private Finding payment() {
        if (checkout.url() != null) {
            return place.publicUrl() == null
                    ? blocked(tr(
                            "The checkout would send shoppers back to %s. An owner states the shop's public address under Settings.",
                            checkout.publicUrl()))
                    : ready(tr("Winners pay at %s", checkout.url()));
        }
        return attention(
                checkout.demo()
                        ? tr("Only the demo's pretend checkout is there, and it takes no money.")
                        : tr(
                                "None is set, so each payment must be recorded by hand. An owner sets it under Settings."));
    }

    private Finding entry() {
        if (signIn.options().sso()) {
            return ready(tr("Shoppers sign in with your shop's accounts."));
        }
        if (signIn.options().signUp() != SignUpMode.CLOSED) {
            return ready(tr("Shoppers can sign up with a phone number."));
        }
        return signIn.anyShopper()
                ? attention(tr("Sign-up is closed, so only shoppers who have an account can buy."))
                : blocked(tr("Nobody can sign in: sign-up is closed, there is no account and no single sign-on."));
    }

    private Finding rehearsal(List<Simulation> simulations) {
        for (Simulation simulation : simulations) {
            Forecast forecast = simulation.forecast();
            if (forecast != null && forecast.saleId().equals(sale.id())) {
                String detail = tr(
                                "%s, for %s shoppers: %s.",
                                Formats.dateTime(simulation.startedAt()),
                                Formats.count(forecast.expectedShoppers()),
                                Messages.label(forecast.verdict()))
                        + " " + tr("Headroom: %s×. Simulations has the details.", Formats.exact(forecast.headroom()));
                if (!simulation.passed() && forecast.verdict() == Forecast.Verdict.HOLDS) {
                    return blocked(tr("The rehearsal failed. %s", String.join(" ", simulation.failures())));
                }
                return switch (forecast.verdict()) {
                    case HOLDS -> ready(detail);
                    case INCONCLUSIVE -> attention(detail);
                    case FAILS -> blocked(detail);
                };
            }
        }
        return attention(tr("This sale has not been rehearsed from this machine."));
    }

    private static Finding ready(String detail) {
        return new Finding(Check.Result.READY, detail);
    }

    private static Finding attention(String detail) {
        return new Finding(Check.Result.ATTENTION, detail);
    }

    private static Finding blocked(String detail) {
        return new Finding(Check.Result.BLOCKED, detail);
    }
}
