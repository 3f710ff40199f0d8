package io.seckill.server.payment;

import static java.util.Objects.requireNonNull;

import io.seckill.model.ErrorCode;
import io.seckill.model.Json;
import io.seckill.model.provider.ProviderName;
import io.seckill.server.payment.provider.Notice;
import io.seckill.server.payment.provider.Provider;
import io.seckill.server.payment.provider.Providers;
import io.seckill.server.payment.provider.Transaction;
import io.seckill.server.platform.Desk;
import io.seckill.server.platform.Inbox;
import io.seckill.server.platform.Refusal;
import io.seckill.server.web.Access;
import io.seckill.server.web.Call;
import io.seckill.server.web.Priority;
import io.seckill.server.web.Route;
import io.vertx.core.Future;
import io.vertx.core.buffer.Buffer;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.Map;
import java.util.function.Supplier;

/** Where providers send their notices. One is acknowledged only once it is stored. */
final class NoticeRoute {

    private static final int MAX_BODY_BYTES = 256 * 1024;
    private static final int AT_ONCE = 64;
    private static final int MAX_WAITING = 4096;

    private final Providers providers;
    private final Reports reports;
    /** One for each provider, since a reading may wait for its provider. */
    private final Map<ProviderName, Inbox> readers = new EnumMap<>(ProviderName.class);

    NoticeRoute(Desk desk, Providers providers, Reports reports) {
        this.providers = providers;
        this.reports = reports;
        for (ProviderName name : ProviderName.values()) {
            readers.put(name, desk.inbox(AT_ONCE, MAX_WAITING));
        }
    }

    Route route() {
        return Route.post(
                        "/api/payment-notices/{provider}",
                        "A provider's notice, with its own signature; Alipay's is a form")
                .access(Access.PUBLIC)
                .priority(Priority.ESSENTIAL)
                .rawBody(Route.JSON, MAX_BODY_BYTES)
                .answers(200, "text/plain")
                .refuses(ErrorCode.BAD_SIGNATURE, ErrorCode.NOT_FOUND)
                .direct(this::receive);
    }

    private void receive(Call call) {
        Provider provider = Arrays.stream(ProviderName.values())
                .filter(name -> Json.name(name).equals(call.parameter("provider")))
                .findFirst()
                .flatMap(providers::get)
                .orElseThrow(() -> Refusal.notFound("payment provider set up"));
        read(provider, call)
                .compose(notice -> take(provider, notice))
                .onComplete(_ -> acknowledge(call, provider.acknowledgement()), call::fail);
    }

    private Future<Notice> read(Provider provider, Call call) {
        Supplier<Notice> reading = () -> provider.read(call.request().headers(), call.rawBody());
        return provider.readsAtOnce()
                ? Future.succeededFuture(reading.get())
                : requireNonNull(readers.get(provider.name())).submit(reading);
    }

    private Future<Taken> take(Provider provider, Notice notice) {
        return switch (notice) {
            case Notice.Reports(Transaction transaction) -> reports.submit(provider, transaction);
            case Notice.NotOurs _ -> Future.succeededFuture(Taken.FOREIGN);
            case Notice.Rejected(String reason) -> throw new Refusal(ErrorCode.BAD_SIGNATURE, reason);
            case Notice.Undecided _ -> throw new Refusal(ErrorCode.UNAVAILABLE);
        };
    }

    private static void acknowledge(Call call, Provider.Reply reply) {
        call.send(reply.status(), reply.mediaType(), Buffer.buffer(reply.body()));
    }
}
