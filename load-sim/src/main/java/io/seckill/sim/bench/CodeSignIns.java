package io.seckill.sim.bench;

import io.seckill.model.account.CodeSettings;
import io.seckill.model.notice.MailSecurity;
import io.seckill.model.notice.MailServer;
import io.seckill.sim.harness.HarnessFailure;
import io.seckill.sim.harness.Sql;
import io.seckill.standin.mail.MailStandIn;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * New shoppers sign in: a code is asked for, handed to an SMTP server and entered, and the account is made. The server first has
 * no limit, and then the one of {@link DrawNotices}.
 */
final class CodeSignIns implements Scenario {
    private static final int MAIL_CONNECTIONS = 50;

    @Override
    public String name() {
        return "code-sign-in";
    }

    @Override
    public List<Figure> measure(Rig rig) throws Exception {
        Newcomers crowd = new Newcomers();
        List<Wrk.Result> bare = new ArrayList<>();
        List<Wrk.Result> node = new ArrayList<>();
        List<Wrk.Result> limited = new ArrayList<>();
        try (MailStandIn smtp = new MailStandIn(rig.vertx()).onMail(crowd::receive);
                Requests requests = Requests.write(
                        Files.createTempFile(rig.options().parentFolder, "requests", ""),
                        List.of(),
                        IntStream.rangeClosed(1, Wrk.CONNECTIONS)
                                .mapToObj(Newcomers::askForCode)
                                .iterator())) {
            openShop(rig);
            use(rig, smtp, null);
            drive(rig, "warm-up", crowd, rig.options().warmUpSeconds);
            for (int run = 0; run < rig.options().runs; run++) {
                bare.add(rig.driveBare(requests));
                node.add(drive(rig, "sign-in", crowd, rig.options().seconds));
            }
            use(rig, smtp.limit(DrawNotices.RATE), DrawNotices.RATE);
            for (int run = 0; run < rig.options().runs; run++) {
                limited.add(drive(rig, "limited", crowd, rig.options().seconds));
            }
        }
        try (Sql ledger = rig.connectToLedger()) {
            long accounts = ledger.list("SELECT COUNT(email) FROM shoppers", row -> row.getLong(1))
                    .getFirst();
            if (accounts
                    < Stream.concat(node.stream(), limited.stream())
                            .mapToLong(result -> result.count("200"))
                            .sum()) {
                throw new HarnessFailure("More shoppers were signed in than have an account: " + accounts);
            }
        }
        return List.of(
                Figure.atLeast(0.05, "code sign-ins/s", Wrk.medianRate(node), "bare", Wrk.medianRate(bare)),
                Figure.atLeast(0.8, "with limited mail", Wrk.medianRate(limited), "server's limit", DrawNotices.RATE));
    }

    /** Every limit is counted. The shop's own is raised, as its merchant would before such a crowd. */
    private static void openShop(Rig rig) throws IOException, InterruptedException {
        rig.admin()
                .signIns()
                .setCodes(new CodeSettings(List.of(), CodeSettings.MAX_PER_HOUR, CodeSettings.MIN_PER_HOUR));
        rig.restartNode(Map.of("SECKILL_SIGNUP", "open"));
    }

    private static void use(Rig rig, MailStandIn smtp, @Nullable Integer perSecond) {
        rig.admin()
                .notices()
                .setMail(new MailServer(
                        "127.0.0.1",
                        smtp.port(),
                        MailSecurity.NONE,
                        null,
                        null,
                        "shop@example.com",
                        perSecond,
                        MAIL_CONNECTIONS));
    }

    private static Wrk.Result drive(Rig rig, String label, Newcomers crowd, int seconds) throws Exception {
        Map<String, Duration> before = rig.beginRun();
        Wrk.Result result = crowd.drive(rig.node().port(), seconds);
        rig.note(label, result.describe());
        rig.endRun(label, before, ", shoppers " + Figure.number(result.cpuSeconds()));
        return result;
    }
}
