package io.seckill.server.payment;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import io.seckill.model.ErrorCode;
import io.seckill.model.Ids;
import io.seckill.model.payment.CheckoutEdit;
import io.seckill.model.payment.CheckoutSettings;
import io.seckill.model.payment.PayWith;
import io.seckill.model.payment.PaymentSource;
import io.seckill.model.signing.Signer;
import io.seckill.server.ledger.OrderId;
import io.seckill.server.ledger.OrderRow;
import io.seckill.server.partner.Keyring;
import io.seckill.server.partner.PublicUrl;
import io.seckill.server.partner.Signatures;
import io.seckill.server.partner.WebUrl;
import io.seckill.server.payment.provider.Providers;
import io.seckill.server.platform.Refusal;
import io.seckill.server.platform.Revisions;
import io.seckill.server.platform.Settings;
import io.seckill.server.platform.StoredSetting;
import io.seckill.server.sale.Listing;
import io.seckill.server.web.Call;
import java.net.URLEncoder;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Which checkout this installation uses, the links that lead to it, and the secret with which it signs its calls. */
public final class Checkout {
    /** Where the pretend checkout is served. */
    public static final String DEMO_PATH = "/demo-checkout";

    private static final int SIGNATURE_BYTES = 16;

    /** The secret outlives the URL, so that a payment which was under way can still be reported. */
    record Stored(
            @Nullable String url,
            @Nullable String secret,
            @Nullable List<Keyring.Old> oldSecrets) {
        Keyring keys(ErrorCode ifNone) {
            if (secret == null) {
                throw new Refusal(ifNone, "No checkout has been set");
            }
            return new Keyring(secret, requireNonNullElse(oldSecrets, List.of()));
        }
    }

    private final StoredSetting<Stored> stored;
    private final PublicUrl publicUrl;
    private final Providers providers;
    private final Signer references;
    private final @Nullable String demoSecret;

    public Checkout(Settings settings, Revisions revisions, PublicUrl publicUrl, Providers providers) {
        this.providers = providers;
        this.publicUrl = publicUrl;
        stored = new StoredSetting<>(revisions, "checkout", Stored.class, new Stored(null, null, null));
        references = new Signer(settings.secrets(), "checkout-reference");
        // Derived and never stored, so that it is worthless on a node that runs without the demo.
        demoSecret = settings.demo()
                ? Signatures.secret(new Signer(settings.secrets(), "demo-checkout").signingKey())
                : null;
    }

    public Optional<String> demoSecret() {
        return Optional.ofNullable(demoSecret);
    }

    /** Null where there is no checkout. Nobody is to be charged for a rehearsal. */
    public @Nullable String link(Listing sale, OrderRow order) {
        Stored now = stored.get();
        String page = pretends(now) ? publicUrl.base() + DEMO_PATH : now.url;
        if (page == null || !sale.row().policy().charges()) {
            return null;
        }
        String id = order.id().toString();
        String signature = HexFormat.of().formatHex(references.sign(id.getBytes(UTF_8)), 0, SIGNATURE_BYTES);
        return page + (page.contains("?") ? "&" : "?") + "order=" + id + "." + signature + "&return="
                + URLEncoder.encode(returnUrl(order.id()), UTF_8);
    }

    String returnUrl(OrderId id) {
        return publicUrl.base() + "/sale.html?id=" + Ids.SALE.format(id.saleId()) + "&order=" + id;
    }

    /** The order behind a link's {@code order} parameter; 404 unless this installation signed it. */
    OrderId orderOf(String reference) {
        String[] parts = reference.split("\\.", -1);
        byte[] id = parts[0].getBytes(UTF_8);
        boolean signed = parts.length == 2
                && parts[1].length() == 2 * SIGNATURE_BYTES
                && parts[1].chars().allMatch(HexFormat::isHexDigit)
                && references.signed(id, id.length, HexFormat.of().parseHex(parts[1]));
        return OrderId.parse(parts[0]).filter(_ -> signed).orElseThrow(() -> Refusal.notFound("order reference"));
    }

    /** Names the checkout that signed the call, or refuses it with a 401. */
    PaymentSource verify(Call call, long nowMillis) {
        Stored now = stored.get();
        if (demoSecret != null && pretends(now)) {
            try {
                new Signatures(demoSecret).verify(call.request().headers(), call.rawBody());
                return PaymentSource.DEMO;
            } catch (Refusal expected) {
                // It may be a late call from a real checkout that has been taken away.
            }
        }
        now.keys(ErrorCode.BAD_SIGNATURE)
                .signatures(nowMillis)
                .verify(call.request().headers(), call.rawBody());
        return PaymentSource.CHECKOUT;
    }

    /** Never beside a way to pay with money, since it gives the goods away. */
    private boolean pretends(Stored now) {
        return demoSecret != null && now.url == null && providers.all().isEmpty();
    }

    Optional<PayWith> method() {
        Stored now = stored.get();
        return now.url != null
                ? Optional.of(PayWith.CHECKOUT)
                : pretends(now) ? Optional.of(PayWith.DEMO) : Optional.empty();
    }

    CheckoutSettings settings() {
        return show(stored.get());
    }

    private CheckoutSettings show(Stored now) {
        return new CheckoutSettings(now.url, pretends(now), publicUrl.base());
    }

    /** Awaits. */
    CheckoutSettings edit(UnaryOperator<CheckoutEdit> edit) {
        return show(stored.change(now -> {
            String typed = edit.apply(new CheckoutEdit(now.url)).url();
            String url = typed == null || typed.equals(now.url)
                    ? typed
                    : publicUrl.requireWayBackFrom(WebUrl.field(typed)).toString();
            return new Stored(
                    url, now.secret == null && url != null ? Signatures.newSecret() : now.secret, now.oldSecrets);
        }));
    }

    Keyring keys() {
        return stored.get().keys(ErrorCode.NOT_FOUND);
    }

    /** A secret can be made before the page is set. Awaits. */
    Keyring changeKeys(UnaryOperator<Keyring> change) {
        return stored.change(now -> {
                    Keyring next = now.secret == null
                            ? new Keyring(Signatures.newSecret(), List.of())
                            : change.apply(now.keys(ErrorCode.NOT_FOUND));
                    return new Stored(now.url, next.secret(), next.old());
                })
                .keys(ErrorCode.NOT_FOUND);
    }
}
