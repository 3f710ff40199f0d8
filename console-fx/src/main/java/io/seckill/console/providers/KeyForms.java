package io.seckill.console.providers;

import static io.seckill.console.text.Messages.tr;
import static java.util.Objects.requireNonNullElse;

import io.seckill.console.form.Entry;
import io.seckill.console.form.Field;
import io.seckill.console.form.Form;
import io.seckill.model.client.ProvidersApi;
import io.seckill.model.provider.AlipayKeys;
import io.seckill.model.provider.ProviderMode;
import io.seckill.model.provider.ProviderSettings;
import io.seckill.model.provider.StripeKeys;
import io.seckill.model.provider.WeChatKeys;
import java.util.function.BooleanSupplier;
import java.util.function.Function;

/** The fields of each provider's keys. Stored keys are never shown, so a form always starts empty. */
final class KeyForms {
    private static final int MAX_LINE = 255;
    private static final int MAX_FILE = 16_000;

    private KeyForms() {}

    /** Adds the fields, and gives what stores their values. */
    static Function<ProvidersApi, ProviderSettings> addTo(Form form, ProviderSettings now) {
        return switch (now.name()) {
            case STRIPE -> stripe(form, now);
            case ALIPAY -> alipay(form, now);
            case WECHAT -> wechat(form, now);
        };
    }

    private static Function<ProvidersApi, ProviderSettings> stripe(Form form, ProviderSettings now) {
        Field<String> key = form.password("secretKey", tr("Secret key"))
                .hint(tr("A key that starts with sk_test_ moves no money. One that starts with sk_live_ does."));
        Field<String> secret = form.password("webhookSecret", tr("Webhook signing secret"))
                .hint(tr("Add a webhook endpoint at Stripe for %s, and copy its secret.", now.noticeUrl()));
        Field<Integer> pace = pace(form, now);
        return api -> api.set(new StripeKeys(key.value(), secret.value(), pace.valueOrNull()));
    }

    private static Function<ProvidersApi, ProviderSettings> alipay(Form form, ProviderSettings now) {
        Field<ProviderMode> mode = form.choice("mode", tr("Mode"), requireNonNullElse(now.mode(), ProviderMode.TEST))
                .narrow();
        Field<Integer> pace = pace(form, now).narrow();
        Field<String> appId = form.text("appId", tr("Application ID"), now.account(), MAX_LINE)
                .narrow();
        Field<String> sellerId =
                form.text("sellerId", tr("Merchant ID (PID)"), "", MAX_LINE).narrow();
        Field<String> key = file(form, "privateKey", tr("The application's private key"));
        Field<Boolean> certified = form.toggle("certificates", tr("The application uses certificates"), false);
        BooleanSupplier withCertificates = () -> certified.valueOr(false);
        Field<String> publicKey = file(form, "alipayPublicKey", tr("Alipay's public key"))
                .shownWhen(() -> !withCertificates.getAsBoolean());
        Field<String> app = file(form, "appCertificate", "appCertPublicKey.crt").shownWhen(withCertificates);
        Field<String> alipay =
                file(form, "alipayCertificate", "alipayCertPublicKey_RSA2.crt").shownWhen(withCertificates);
        Field<String> root = file(form, "rootCertificate", "alipayRootCert.crt").shownWhen(withCertificates);
        return api -> api.set(new AlipayKeys(
                mode.value(),
                appId.value(),
                sellerId.value(),
                key.value(),
                publicKey.valueOrNull(),
                app.valueOrNull(),
                alipay.valueOrNull(),
                root.valueOrNull(),
                pace.valueOrNull()));
    }

    private static Function<ProvidersApi, ProviderSettings> wechat(Form form, ProviderSettings now) {
        Field<String> merchantId =
                form.text("merchantId", tr("Merchant number"), "", MAX_LINE).narrow();
        Field<String> appId = form.text("appId", "AppID", "", MAX_LINE).narrow();
        Field<String> serial = form.text("certificateSerial", tr("API certificate's serial number"), "", MAX_LINE)
                .narrow();
        Field<String> apiV3Key = form.password("apiV3Key", tr("APIv3 key")).narrow();
        Field<String> key = file(form, "privateKey", tr("Private key (apiclient_key.pem)"));
        Field<String> publicKeyId = form.text("publicKeyId", tr("WeChat Pay's public key ID"), "", MAX_LINE)
                .optional(tr("Use platform certificates"));
        Field<String> publicKey = file(form, "publicKey", tr("WeChat Pay's public key (pub_key.pem)"))
                .shownWhen(() -> publicKeyId.valueOrNull() != null);
        Field<String> appSecret = form.password("appSecret", "AppSecret")
                .optional(tr("No paying inside WeChat"))
                .narrow();
        Field<Integer> pace = pace(form, now).narrow();
        Field<Boolean> h5 = form.toggle("h5", tr("H5 payments are enabled for this merchant"), false);
        return api -> api.set(new WeChatKeys(
                merchantId.value(),
                appId.value(),
                serial.value(),
                key.value(),
                apiV3Key.value(),
                publicKeyId.valueOrNull(),
                publicKey.valueOrNull(),
                appSecret.valueOrNull(),
                h5.value(),
                pace.valueOrNull()));
    }

    private static Entry<String> file(Form form, String id, String label) {
        return form.text(id, label, "", MAX_FILE).look(Entry.Look.PARAGRAPH);
    }

    private static Field<Integer> pace(Form form, ProviderSettings now) {
        return form.whole("callsPerSecond", tr("Calls allowed a second"), now.callsPerSecond(), 2, 10_000)
                .optional(tr("The usual limit"));
    }
}
