package io.seckill.server.payment;

import io.seckill.model.ErrorCode;
import io.seckill.model.Json;
import io.seckill.model.provider.ProviderName;
import io.seckill.server.payment.provider.Notice;
import io.seckill.server.payment.provider.Provider;
import io.seckill.server.payment.provider.Providers;
import io.seckill.server.payment.provider.Transaction;
import io.seckill.server.platform.Inbox;
import io.seckill.server.platform.Refusal;
import io.seckill.server.web.Access;
import io.seckill.server.web.Call;
import io.seckill.server.web.Priority;
import io.seckill.server.web.Route;
import io.vertx.core.buffer.Buffer;
import java.util.Arrays;

/** Where providers send their notices. One is acknowledged only once it is stored. */
record NoticeRoute(Inbox inbox, Providers providers, Reports reports) {

    private static final int MAX_BODY_BYTES = 256 * 1024;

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
        inbox.submit(() -> take(provider, provider.read(call.request().headers(), call.rawBody())))
                .onComplete(_ -> acknowledge(call, provider.acknowledgement()), call::fail);
    }

    private Taken take(Provider provider, Notice notice) {
        return switch (notice) {
            case Notice.Reports(Transaction transaction) -> reports.take(provider, transaction);
            case Notice.NotOurs _ -> Taken.FOREIGN;
            case Notice.Rejected(String reason) -> throw new Refusal(ErrorCode.BAD_SIGNATURE, reason);
            case Notice.Undecided _ -> throw new Refusal(ErrorCode.UNAVAILABLE);
        };
    }

    private static void acknowledge(Call call, Provider.Reply reply) {
        call.send(reply.status(), reply.mediaType(), Buffer.buffer(reply.body()));
    }
}
