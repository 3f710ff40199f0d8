package io.seckill.server.payment.provider;

import io.seckill.model.provider.WeChatLaunch;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * How the shopper goes on to pay.
 *
 * @param reference the provider's id for the attempt, if it has one of its own, in at most 255 characters
 * @param usableUntil after this, {@link Provider#start} with the same terms gives a fresh way while the attempt is open
 */
public record Opening(@Nullable String reference, Way way, Instant usableUntil) {
    public sealed interface Way {}

    /** A URL of up to 4,000 characters. */
    public record Redirect(String url) implements Way {}

    /** Text for the page to draw as a QR code. */
    public record QrCode(String text) implements Way {}

    public record InWeChat(WeChatLaunch launch) implements Way {}
}
