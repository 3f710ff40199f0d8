package io.seckill.sim.drill;

import io.seckill.standin.mail.MailStandIn;
import io.seckill.standin.payment.Faults;
import io.seckill.standin.payment.Notices;
import io.seckill.standin.payment.StandIn;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;

/** The faults of the provider and of the mail server. */
final class Upsets {
    /** Long enough for holds to fall due meanwhile. */
    private static final Duration LENGTH = Duration.ofSeconds(Round.PAYMENT_WINDOW_SECONDS + 1);

    private Upsets() {}

    static void notices(Round round, Notices.Fate fate) throws Exception {
        Notices notices = provider(round).notices();
        notices.are(fate);
        endure(round);
        notices.are(Notices.Fate.DELIVERED);
        notices.releaseReversed().await();
    }

    static void forgeNotices(Round round) throws Exception {
        repeat(round, () -> provider(round).payable().forEach(provider(round)::forgeNotice));
    }

    static void foreignPayments(Round round) throws Exception {
        repeat(round, () -> provider(round).foreignPayment(Shopper.PRICE_MINOR, "EUR"));
    }

    static void provider(Round round, Consumer<Faults> harm) throws Exception {
        harm.accept(provider(round).faults());
        endure(round);
        provider(round).faults().clear();
    }

    /** The provider acts at once and answers late, so each node dies with calls whose outcome it has not stored. */
    static void killCallers(Round round) throws Exception {
        Faults faults = provider(round).faults();
        long before = faults.calls();
        faults.slow(Duration.ofSeconds(3));
        Round.await(() -> faults.calls() >= before + 3, "The provider was not called");
        for (int node = 0; node <= Stage.WORKER; node++) {
            round.stage().kill(node);
        }
        faults.clear();
        round.stage().startAll();
        round.expectSelling();
    }

    static void mail(Round round, MailStandIn.Fate... fates) throws Exception {
        MailStandIn smtp = round.stage().outside().smtp();
        AtomicInteger turn = new AtomicInteger();
        smtp.script(_ -> fates[turn.getAndIncrement() % fates.length]);
        endure(round);
        smtp.script(_ -> MailStandIn.Fate.TAKE);
    }

    /** Selling must go on all the while. */
    static void endure(Round round) throws InterruptedException {
        Thread.sleep(LENGTH);
        round.expectSelling();
    }

    private static void repeat(Round round, Runnable harm) throws InterruptedException {
        long timer = round.stage().vertx().setPeriodic(500, _ -> harm.run());
        endure(round);
        round.stage().vertx().cancelTimer(timer);
    }

    private static StandIn provider(Round round) {
        return round.stage().outside().provider();
    }
}
