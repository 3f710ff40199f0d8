package io.seckill.server.node;

import io.seckill.server.backup.BackupRoutes;
import io.seckill.server.backup.Decisions;
import io.seckill.server.backup.Findings;
import io.seckill.server.backup.Gap;
import io.seckill.server.backup.Lists;
import io.seckill.server.backup.Recovery;
import io.seckill.server.backup.Schedule;
import io.seckill.server.backup.StandbyGuard;
import io.seckill.server.partner.PublicUrl;
import io.seckill.server.web.Door;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Scheduled backups, and what a restored shop needs. A shop that never was restored runs none of the latter. */
final class BackupParts {
    private final Services s;
    private final Optional<Gap> gap;

    BackupParts(Services s, PublicUrl publicUrl, StockParts stock, PaymentParts payments) {
        this.s = s;
        gap = s.database.call(Gap::latest);
        Schedule schedule = new Schedule(s.vertx, s.settings, s.clock, s.troubles);
        Findings findings = new Findings(s.database, s.standby);
        Lists lists = new Lists(s.database, s.clock, payments.providers, payments.catchUp);
        Decisions decisions =
                new Decisions(s.database, s.clock, payments.providers, payments.catchUp, findings, publicUrl);
        Recovery recovery = new Recovery(s.database, s.clock, s.revisions, stock.keeper, lists, s.troubles);
        new BackupRoutes(s.database, schedule, recovery, lists, decisions).addTo(s.routes);
        s.standby.onceOver(() -> schedule.start(s.office));
        if (gap.isPresent()) {
            payments.catchUp.watch(findings);
            recovery.watch();
            s.office.every("restore-watch", Recovery.PERIOD, recovery::watch);
            s.office
                    .every("restore-lists", Duration.ofMinutes(1), lists::readDue)
                    .wake();
            s.office.every("restore-refunds", Duration.ofSeconds(2), s.standby.unlessActive(decisions::sendRefunds));
        }
    }

    /** The door's guards, and after them any that a restore calls for. */
    List<Door.Guard> after(List<Door.Guard> guards) {
        return Stream.concat(guards.stream(), StandbyGuard.ifNeeded(s.standby, s.clock, gap, s.routes).stream())
                .toList();
    }
}
