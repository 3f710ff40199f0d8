package io.seckill.console.preflight;

import static io.seckill.console.text.Messages.tr;

import io.seckill.console.text.Formats;
import io.seckill.console.text.Messages;
import io.seckill.model.Json;
import io.seckill.model.client.AdminClient;
import io.seckill.model.live.Status;
import io.seckill.model.sale.Finding;
import io.seckill.model.sale.Preflight;
import io.seckill.model.sale.Sale;
import io.seckill.model.simulation.Forecast;
import io.seckill.model.simulation.Simulation;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The server's findings in the user's language, and the one check that only this machine can make: its last rehearsal. */
record Readiness(Sale sale, Preflight preflight, Status status) {

    /** Blocks. */
    static Readiness read(AdminClient client, String saleId, @Nullable Integer expectedShoppers) {
        return new Readiness(
                client.sales().get(saleId),
                client.sales().preflight(saleId, expectedShoppers),
                client.live().status());
    }

    /** The worst come first. */
    List<Check> checks(List<Simulation> simulations, Set<String> saleIds) {
        Map<Finding.Check, Integer> seen = new EnumMap<>(Finding.Check.class);
        List<Check> checks = new ArrayList<>();
        for (Finding finding : preflight.findings()) {
            int number = seen.merge(finding.check(), 1, Integer::sum);
            checks.add(new Check(
                    Json.name(finding.check()).replace('_', '-') + (number == 1 ? "" : "-" + number),
                    Messages.label(finding.check()),
                    finding.result(),
                    new Wording(finding, sale.currency(), status).text(),
                    Fix.of(finding.code())));
        }
        checks.add(rehearsal(simulations, saleIds));
        checks.sort(Comparator.comparing(Check::result).reversed());
        return checks;
    }

    private static Check rehearsal(List<Simulation> simulations, Set<String> saleIds) {
        for (Simulation simulation : simulations) {
            Forecast forecast = simulation.forecast();
            if (forecast != null && saleIds.contains(forecast.saleId())) {
                if (!simulation.passed() && forecast.verdict() == Forecast.Verdict.HOLDS) {
                    return rehearsal(
                            Finding.Result.BLOCKED,
                            tr("The rehearsal failed. %s", String.join(" ", simulation.failures())));
                }
                String detail = tr(
                                "%s, for %s shoppers: %s.",
                                Formats.dateTime(simulation.startedAt()),
                                Formats.count(forecast.expectedShoppers()),
                                Messages.label(forecast.verdict()))
                        + " " + tr("Headroom: %s×. Simulations has the details.", Formats.exact(forecast.headroom()));
                return rehearsal(
                        switch (forecast.verdict()) {
                            case HOLDS -> Finding.Result.READY;
                            case INCONCLUSIVE -> Finding.Result.ATTENTION;
                            case FAILS -> Finding.Result.BLOCKED;
                        },
                        detail);
            }
        }
        return rehearsal(Finding.Result.ATTENTION, tr("This sale has not been rehearsed from this machine."));
    }

    private static Check rehearsal(Finding.Result result, String detail) {
        return new Check(
                "rehearsal",
                tr("Last rehearsal"),
                result,
                detail,
                result == Finding.Result.READY ? null : Fix.REHEARSE);
    }
}
