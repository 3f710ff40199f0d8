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

/** A cookie that says that this browser has been let in to an account before. It opens nothing by itself. */
final class KnownDevices {
    private static final Duration LIFETIME = Duration.ofDays(365);

    private final Signer signer;
    private final String cookie;
    private final String path;

    private KnownDevices(Settings settings, String purpose, String path) {
        signer = new Signer(settings.secrets(), purpose);
        cookie = "seckill_" + purpose;
        this.path = path;
    }

    static KnownDevices byPassword(Settings settings) {
        return new KnownDevices(settings, "device", Cookies.SESSIONS_PATH);
    }

    /** Apart from the password's, since anyone can sign up with another's number. */
    static KnownDevices byCode(Settings settings, Contact.Kind kind) {
        return new KnownDevices(settings, "known_" + kind.field(), CodeRoutes.PATH);
    }

    /** The device's id, or null. */
    @Nullable
    String recognise(Call call, String account) {
        String[] parts = requireNonNullElse(Cookies.read(call, cookie), "").split("\\.", -1);
        if (parts.length != 2 || !parts[1].matches("[0-9a-f]{64}")) {
            return null;
        }
        byte[] message = message(parts[0], account);
        return signer.signed(message, message.length, HexFormat.of().parseHex(parts[1])) ? parts[0] : null;
    }

    void mark(Call call, String account) {
        String id = Secrets.next();
        Cookies.set(
                call, cookie, id + "." + HexFormat.of().formatHex(signer.sign(message(id, account))), path, LIFETIME);
    }

    private static byte[] message(String id, String account) {
        return (id + "." + account).getBytes(UTF_8);
    }
}
