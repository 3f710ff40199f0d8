package io.seckill.server.payment.provider;

import io.seckill.model.ErrorCode;
import io.seckill.model.Json;
import io.seckill.model.Page;
import io.seckill.model.provider.ConnectionTest;
import io.seckill.model.provider.ProviderName;
import io.seckill.model.provider.ProviderSettings;
import io.seckill.server.platform.Refusal;
import io.seckill.server.web.Access;
import io.seckill.server.web.Route;
import io.seckill.server.web.Routes;
import java.util.function.Supplier;

/** Setting up the built-in providers, which is for owners alone. */
public record ProviderRoutes(Providers providers, Supplier<String> publicUrl, Providers.InUse inUse) {
    private static final String PATH = "/api/admin/payment-providers";
    private static final int MAX_KEYS_BYTES = 64 * 1024;

    public void addTo(Routes routes) {
        routes.add(Route.get(PATH, "The payment providers, and how each is set up")
                .access(Access.OWNER)
                .answersPage(ProviderSettings.class)
                .blocking(_ -> new Page<>(
                        providers.connectors().stream()
                                .map(connector -> settings(connector.name()))
                                .toList(),
                        null)));
        providers.connectors().forEach(connector -> addTo(routes, connector));
    }

    private <K extends Record> void addTo(Routes routes, Connector<K> connector) {
        ProviderName name = connector.name();
        String path = PATH + "/" + Json.name(name);
        routes.add(Route.put(
                        path,
                        "Set the keys for " + name.title()
                                + "; its account and mode cannot change while payments or refunds are open")
                .access(Access.OWNER)
                .body(connector.keysType(), MAX_KEYS_BYTES)
                .answers(200, ProviderSettings.class)
                .refuses(ErrorCode.WRONG_STATE)
                .blocking(call -> {
                    providers.set(connector, call.body(connector.keysType()), inUse);
                    return settings(name);
                }));
        routes.add(Route.delete(path, "Stop using " + name.title() + ", and forget its keys")
                .access(Access.OWNER)
                .refuses(ErrorCode.WRONG_STATE)
                .blockingEmpty(_ -> providers.remove(name, inUse)));
        routes.add(Route.post(path + "/test", "Test the connection to " + name.title())
                .access(Access.OWNER)
                .resumable()
                .answers(200, ConnectionTest.class)
                .refuses(ErrorCode.WRONG_STATE)
                .blocking(_ -> providers
                        .get(name)
                        .orElseThrow(
                                () -> new Refusal(ErrorCode.WRONG_STATE, "First enter the keys for " + name.title()))
                        .test()));
    }

    private ProviderSettings settings(ProviderName name) {
        String noticeUrl = publicUrl.get() + Providers.noticePath(name);
        return providers
                .get(name)
                .map(provider -> new ProviderSettings(
                        name,
                        ProviderSettings.State.READY,
                        provider.account(),
                        provider.mode(),
                        provider.callsPerSecond(),
                        noticeUrl))
                .or(() -> providers
                        .entry(name)
                        .map(entry -> new ProviderSettings(
                                name,
                                ProviderSettings.State.KEYS_UNREADABLE,
                                entry.account(),
                                entry.mode(),
                                null,
                                noticeUrl)))
                .orElseGet(() ->
                        new ProviderSettings(name, ProviderSettings.State.NOT_SET_UP, null, null, null, noticeUrl));
    }
}
