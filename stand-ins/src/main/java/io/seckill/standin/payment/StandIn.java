package io.seckill.standin.payment;

import io.vertx.core.Vertx;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpServer;
import io.vertx.core.http.HttpServerOptions;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.core.json.JsonObject;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;

/**
 * A payment provider on a loopback port, as strict as the real one. A test plays the shopper and the provider's
 * dashboard through it, disturbs it through {@link #faults} and {@link #notices}, and judges by its {@link #books}.
 * Any thread may call it. A payment is named by its attempt's id, its charge's id, or the URL or QR code that the
 * shopper was given.
 */
public abstract class StandIn implements AutoCloseable {
    private static final String PAGE = "/pay/";

    /** A payment taken, in the provider's own minor units. */
    public record Charge(
            String attemptId,
            String chargeId,
            long amount,
            String currency,
            long refunded,
            long refundPending,
            int refunds,
            boolean foreign) {}

    private final Vertx vertx;
    private final HttpServer server;
    private final Faults faults;
    private final Notices notices;
    private final List<Trade> trades = new ArrayList<>();
    private final Map<String, Trade> byName = new HashMap<>();
    private volatile Duration skipped = Duration.ZERO;

    protected StandIn(Vertx vertx, int callsPerSecond) {
        this.vertx = vertx;
        server = vertx.createHttpServer(new HttpServerOptions().setMaxInitialLineLength(8192));
        faults = new Faults(callsPerSecond);
        notices = new Notices(vertx);
    }

    /** {@code stripe}, {@code alipay} or {@code wechat}. */
    public abstract String name();

    /** The body for {@code PUT /api/admin/payment-providers/NAME}. */
    public abstract JsonObject keys();

    protected abstract Answer call(Request request);

    protected abstract Answer tooManyCalls(Request request);

    protected abstract Notices.Message paymentNotice(Trade trade, boolean forged);

    protected abstract void refundChanged(Trade trade, Trade.Refund refund);

    protected abstract String newChargeId();

    /** Calls to one endpoint share a limit. */
    protected String endpoint(Request request) {
        return "";
    }

    /** Answers what is not a call to the API, and so knows no limit or fault. */
    protected Optional<Answer> page(Request request) {
        if (!request.path().startsWith(PAGE)) {
            return Optional.empty();
        }
        Optional<Trade> trade = find(request.path().substring(PAGE.length()));
        if (trade.isEmpty()) {
            return Optional.of(Answer.text(404, "There is no such payment"));
        }
        if (!request.method().equals("POST")) {
            return Optional.of(hostedPage(trade.get()));
        }
        String returnUrl = request.query().getOrDefault("redirect_url", trade.get().returnUrl);
        return Optional.of(
                pay(trade.get().attemptId)
                        ? Answer.redirect(returnUrl)
                        : hostedPage(trade.get()).withStatus(409));
    }

    /** Awaits. */
    protected final void listen() {
        server.requestHandler(request -> request.body().onSuccess(body -> serve(request, body)))
                .listen(0, "127.0.0.1")
                .await();
    }

    public final String url() {
        return "http://127.0.0.1:" + server.actualPort();
    }

    /** The variable that turns a node to this stand-in. */
    public final Map<String, String> environment() {
        return Map.of("SECKILL_" + name().toUpperCase(Locale.ROOT) + "_API_URL", url());
    }

    public final Faults faults() {
        return faults;
    }

    public final Notices notices() {
        return notices;
    }

    public final Instant now() {
        return Instant.now().plus(skipped);
    }

    /** Moves the stand-in's clock, by which it also signs. */
    public final synchronized void skip(Duration time) {
        skipped = skipped.plus(time);
    }

    /** Plays the shopper. False if the provider would take no money: the attempt is unknown, closed, expired or paid. */
    public final synchronized boolean pay(String payment) {
        return open(payment)
                .map(trade -> charge(trade, trade.amount, trade.currency))
                .orElse(false);
    }

    /** As {@link #pay}, but the provider takes and reports another sum than it was asked for. */
    public final synchronized boolean payWrongly(String payment, long amount, String currency) {
        return open(payment).map(trade -> charge(trade, amount, currency)).orElse(false);
    }

    /** Another shop on the same account takes a payment. Gives its charge's id. */
    public final synchronized String foreignPayment(long amount, String currency) {
        Trade trade =
                new Trade("other_" + random(16), "other_" + random(16), amount, currency, now(), now().plusSeconds(60));
        trade.foreign = true;
        add(trade);
        charge(trade, amount, currency);
        return trade.chargeId;
    }

    /** Sends word that an attempt is paid, signed with a key that is not the provider's. Nothing is paid. */
    public final synchronized void forgeNotice(String payment) {
        Trade real = open(payment).orElseGet(() -> trade(payment));
        Trade claimed = real.copy();
        claimed.paid(newChargeId(), now());
        notices.sendOnce(real.noticeUrl, paymentNotice(claimed, true));
    }

    public final synchronized void refundFromDashboard(String payment, long amount) {
        Trade trade = trade(payment);
        if (amount > trade.refundable()) {
            throw new IllegalArgumentException("Only " + trade.refundable() + " can be refunded");
        }
        Trade.Refund refund = trade.refund("dashboard_" + random(16), amount, now());
        refund.fromDashboard = true;
        settle(trade, refund, Trade.RefundState.DONE);
    }

    /** Ends the refunds that {@link Faults#holdRefunds} has left pending. */
    public final synchronized void finishRefunds() {
        trades.forEach(trade -> trade.refunds.stream()
                .filter(refund -> refund.state == Trade.RefundState.PENDING)
                .forEach(refund -> settle(trade, refund, Trade.RefundState.DONE)));
    }

    /** The bank sends the payment's latest refund back, even if it was reported as done. */
    public final synchronized void failRefund(String payment) {
        Trade trade = trade(payment);
        settle(trade, trade.refunds.getLast(), Trade.RefundState.FAILED);
    }

    /** Every payment taken, oldest first. */
    public final synchronized List<Charge> books() {
        return trades.stream()
                .filter(Trade::isPaid)
                .map(trade -> new Charge(
                        trade.attemptId,
                        trade.chargeId,
                        trade.amount,
                        trade.currency,
                        trade.refunded(Trade.RefundState.DONE),
                        trade.refunded(Trade.RefundState.PENDING),
                        trade.refunds.size(),
                        trade.foreign))
                .toList();
    }

    /** The ids of the attempts that the provider knows and would still take money for, oldest first. */
    public final synchronized List<String> payable() {
        return trades.stream()
                .filter(trade -> trade.isOpen(now()))
                .map(trade -> trade.attemptId)
                .toList();
    }

    /** Awaits. */
    @Override
    public final void close() {
        notices.close();
        server.close().await();
    }

    /** What a shopper does before paying. */
    protected Optional<Trade> open(String payment) {
        return find(payment);
    }

    protected final void add(Trade trade) {
        trades.add(trade);
        byName.put(trade.attemptId, trade);
        byName.put(trade.reference, trade);
    }

    protected final List<Trade> trades() {
        return trades;
    }

    /** A URL or a QR code ends in the trade's reference, or has it before the query of a page. */
    protected final Optional<Trade> find(String payment) {
        String name = payment.contains(PAGE) ? payment.replaceFirst("\\?.*", "") : payment;
        return Optional.ofNullable(
                byName.get(name.substring(Math.max(name.lastIndexOf('/'), name.lastIndexOf('=')) + 1)));
    }

    protected final Trade trade(String payment) {
        return find(payment).orElseThrow(() -> new IllegalArgumentException("There is no payment " + payment));
    }

    protected final String pageUrl(Trade trade) {
        return url() + PAGE + trade.reference;
    }

    /** Takes a refund that the API has accepted to its end, unless refunds are held. */
    protected final void process(Trade trade, Trade.Refund refund) {
        if (!faults.holdsRefunds()) {
            settle(trade, refund, Trade.RefundState.DONE);
        }
    }

    protected static String random(int length) {
        return UUID.randomUUID().toString().replace("-", "").substring(0, length);
    }

    private void settle(Trade trade, Trade.Refund refund, Trade.RefundState state) {
        refund.state = state;
        refundChanged(trade, refund);
    }

    private boolean charge(Trade trade, long amount, String currency) {
        if (!trade.isOpen(now())) {
            return false;
        }
        trade.amount = amount;
        trade.currency = currency;
        trade.paid(newChargeId(), now());
        byName.put(trade.chargeId, trade);
        Trade asPaid = trade.copy();
        notices.send(trade.noticeUrl, () -> paymentNotice(asPaid, false));
        return true;
    }

    private void serve(HttpServerRequest http, Buffer body) {
        Request request = new Request(http.method().name(), http.uri(), http.headers(), body.toString());
        Answer answer;
        long delayMillis = 0;
        synchronized (this) {
            try {
                Optional<Answer> page = page(request);
                if (page.isPresent()) {
                    answer = page.get();
                } else if (faults.isDown()) {
                    answer = Answer.text(503, "Service unavailable");
                } else {
                    answer = faults.admit(endpoint(request)) ? call(request) : tooManyCalls(request);
                    if (faults.losesAnswer()) {
                        http.connection().close();
                        return;
                    }
                    delayMillis = faults.delayMillis();
                }
            } catch (Answer.Early early) {
                answer = early.answer();
            } catch (RuntimeException e) {
                answer = Answer.text(400, "Malformed request: " + e);
            }
        }
        Answer ready = answer;
        if (delayMillis == 0) {
            ready.send(http.response());
        } else {
            vertx.setTimer(delayMillis, _ -> ready.send(http.response()));
        }
    }

    private Answer hostedPage(Trade trade) {
        String action = trade.isOpen(now())
                ? "<form method=\"post\"><button id=\"pay\">Pay</button></form>"
                : "<p id=\"over\">This payment is over.</p>";
        return new Answer(200, Map.of("Content-Type", "text/html; charset=utf-8"), Buffer.buffer("""
                <!doctype html>
                <html lang="en"><meta name="viewport" content="width=device-width"><title>Stand-in</title>
                <link rel="icon" href="data:,">
                <h1>A stand-in for %s</h1><p id="description">%s</p><p id="total">%d %s in minor units</p>
                %s<p><a id="back" href="%s">Back to the shop</a></p></html>
                """.formatted(
                        name(),
                        escape(trade.description),
                        trade.amount,
                        escape(trade.currency),
                        action,
                        escape(trade.returnUrl))));
    }

    private static String escape(String text) {
        return text.replace("&", "&amp;").replace("<", "&lt;").replace("\"", "&quot;");
    }
}
