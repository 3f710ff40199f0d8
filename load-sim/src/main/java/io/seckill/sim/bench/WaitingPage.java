package io.seckill.sim.bench;

import io.seckill.model.Json;
import io.seckill.model.Renewal;
import io.seckill.model.Session;
import io.seckill.model.draw.LineCounts;
import io.seckill.model.draw.LineStage;
import io.seckill.model.draw.LineStatus;
import io.seckill.model.draw.SizeLine;
import io.seckill.model.payment.NewPayment;
import io.seckill.model.sale.NewSale;
import io.seckill.sim.crowd.Pace;
import io.seckill.sim.harness.HarnessFailure;
import io.vertx.core.http.HttpMethod;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorCompletionService;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.FutureTask;

/**
 * A page that has an entry in a fair start, and the person before it. It sends what the storefront's page sends, at its
 * pace. Where that one picks a moment at random, pages in a row spread theirs evenly, as a far larger crowd would.
 */
final class WaitingPage {
    static final String PERSON = "people tap 3 to 20 s after they are told, and pay 20 to 60 s later";

    private static final int CHECK_MILLIS_PER_ENTRY = 4;
    private static final int SPREAD_MILLIS_PER_TURN = 2;
    private static final Duration HELD_PAUSE = Duration.ofSeconds(20);

    /** The moments that a page or its person picks. Each steps by the root of a prime, so no two keep in step. */
    private enum Moment {
        CHECK(2),
        CONFIRM(3),
        TAP(5),
        CARD(7),
        PAY(11);

        private final double step;

        Moment(int prime) {
            step = Math.sqrt(prime);
        }
    }

    /** What a crowd of pages has in common. The checkout reports payments with {@code staffToken}. */
    record Shop(String saleId, String staffToken) {}

    private final Shop shop;
    private final Visitor visitor;
    private final int number;
    private final String orderId;
    private final String sale;
    private final String order;
    private Session session;

    /** A session with a refresh token counts as lapsed, and is renewed before its first use. */
    WaitingPage(Shop shop, Visitor visitor, int number, Session session, String orderId) {
        this.shop = shop;
        this.visitor = visitor;
        this.number = number;
        this.session = session;
        this.orderId = orderId;
        sale = "/api/sales/" + shop.saleId;
        order = sale + "/orders/" + orderId;
    }

    /** Keeps the pages open while {@code watch} runs, and gives its result. A page that fails ends it. */
    static <T> T whileOpen(List<WaitingPage> pages, Callable<T> watch) throws InterruptedException {
        try (ExecutorService threads = Executors.newVirtualThreadPerTaskExecutor()) {
            ExecutorCompletionService<Boolean> ended = new ExecutorCompletionService<>(threads);
            FutureTask<T> watching = new FutureTask<>(watch);
            ended.submit(watching, true);
            pages.forEach(page -> ended.submit(() -> {
                page.stayOpen();
                return true;
            }));
            try {
                while (!watching.isDone()) {
                    ended.take().get();
                }
                return watching.get();
            } catch (ExecutionException e) {
                throw new HarnessFailure(String.valueOf(e.getCause()));
            } finally {
                threads.shutdownNow();
            }
        }
    }

    private void stayOpen() throws InterruptedException {
        Thread.sleep(pick(Moment.CONFIRM, 0, 5000));
        SizeLine line = readLine();
        boolean checked = false;
        while (!line.hasReached(orderId, 1)) {
            if (line.stage() == LineStage.SOLD_OUT || line.stage() == LineStage.CLOSED) {
                return;
            }
            Instant next = Instant.now().plus(Pace.after(line, orderId, NewSale.CLAIM_SECONDS));
            // Once after the draw, since another device may have changed the entry.
            Instant checkAt =
                    line.startsAt().plus(pick(Moment.CHECK, 0, line.counts().lobby() * CHECK_MILLIS_PER_ENTRY));
            if (!checked && line.key() != null && checkAt.isBefore(next)) {
                sleepUntil(checkAt);
                call(HttpMethod.GET, order);
                checked = true;
            }
            sleepUntil(next);
            line = readLine();
        }
        takeTurn(line.counts());
    }

    private void takeTurn(LineCounts counts) throws InterruptedException {
        long spreadMillis = Math.min(
                (counts.turns() - counts.claims() - counts.walkAways()) * SPREAD_MILLIS_PER_TURN,
                NewSale.CLAIM_SECONDS * 1000L / 4);
        Instant told = Instant.now();
        Instant confirmAt = told.plus(pick(Moment.CONFIRM, 0, spreadMillis));
        Instant tapAt = told.plus(pick(Moment.TAP, 3000, 20_000));
        if (confirmAt.isBefore(tapAt)) {
            sleepUntil(confirmAt);
            call(HttpMethod.GET, order);
        }
        sleepUntil(tapAt);
        call(HttpMethod.POST, order + "/claim");

        Instant payAt = tapAt.plus(pick(Moment.PAY, 20_000, 60_000));
        Thread.sleep(pick(Moment.CARD, 0, spreadMillis));
        for (String part : List.of("", "/payment", "/delivery")) {
            call(HttpMethod.GET, order + part);
        }
        while (Instant.now().plus(HELD_PAUSE).isBefore(payAt)) {
            Thread.sleep(HELD_PAUSE);
            call(HttpMethod.GET, order);
        }
        sleepUntil(payAt);
        visitor.send(
                HttpMethod.POST,
                "/api/admin/orders/" + orderId + "/payments",
                shop.staffToken,
                Json.text(new NewPayment(orderId, RealShop.PRICE_MINOR, 0, 0, null)));
        call(HttpMethod.GET, order);
    }

    private SizeLine readLine() throws InterruptedException {
        return visitor.get(sale + "/line", null, LineStatus.class).of(shop.saleId);
    }

    private void call(HttpMethod method, String path) throws InterruptedException {
        if (session.refreshToken() != null) {
            Session renewed =
                    visitor.post("/api/sessions/refresh", null, new Renewal(session.refreshToken()), Session.class);
            session = new Session(renewed.accessToken(), null, renewed.expiresIn());
        }
        visitor.send(method, path, session.accessToken(), "");
    }

    private Duration pick(Moment moment, long fromMillis, long toMillis) {
        return Duration.ofMillis(fromMillis + (long) ((number + 1) * moment.step % 1 * (toMillis - fromMillis)));
    }

    static void sleepUntil(Instant time) throws InterruptedException {
        Thread.sleep(Duration.between(Instant.now(), time));
    }
}
