package io.seckill.server.auth;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import io.seckill.model.signing.Signer;
import io.seckill.server.platform.Settings;
import io.seckill.server.token.Secrets;
import io.seckill.server.web.Call;
import java.time.Duration;
import java.util.HexFormat;
import org.jspecify.annotations.Nullable;

/** A cookie that says that this browser has signed in to an account before. It opens nothing by itself. */
final class KnownDevices {
    private static final String COOKIE = "seckill_device";
    private static final Duration LIFETIME = Duration.ofDays(365);

    private final Signer signer;

    KnownDevices(Settings settings) {
        signer = new Signer(settings.secrets(), "device");
    }

    /** The device's id, or null. */
    @Nullable
    String recognise(Call call, String account) {
        String[] parts = requireNonNullElse(Cookies.read(call, COOKIE), "").split("\\.", -1);
        if (parts.length != 2 || !parts[1].matches("[0-9a-f]{64}")) {
            return null;
        }
        byte[] message = message(parts[0], account);
        return signer.signed(message, message.length, HexFormat.of().parseHex(parts[1])) ? parts[0] : null;
    }

    void mark(Call call, String account) {
        String id = Secrets.next();
        Cookies.set(
                call,
                COOKIE,
                id + "." + HexFormat.of().formatHex(signer.sign(message(id, account))),
                Cookies.SESSIONS_PATH,
                LIFETIME);
    }

    private static byte[] message(String id, String account) {
        return (id + "." + account).getBytes(UTF_8);
    }
}
