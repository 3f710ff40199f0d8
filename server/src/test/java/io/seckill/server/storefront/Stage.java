package io.seckill.server.storefront;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.seckill.server.fixture.Eventually;
import io.seckill.server.fixture.TestNode;
import io.seckill.standin.mail.Mail;
import io.seckill.standin.mail.MailStandIn;
import io.seckill.standin.stripe.StripeStandIn;
import io.seckill.standin.wechat.WeChatStandIn;
import io.vertx.core.Vertx;
import java.io.IOException;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CopyOnWriteArrayList;

/** One demo shop with its partners, and one browser of each kind, for all the storefront's tests. */
final class Stage implements AutoCloseable {
    static final String CLIENT_SECRET = UUID.randomUUID().toString();

    private final Vertx vertx = Vertx.vertx();
    private final List<Mail> mails = new CopyOnWriteArrayList<>();
    private final Map<Browser.Kind, Browser> browsers = new EnumMap<>(Browser.Kind.class);

    final MerchantSite site = new MerchantSite();
    final Wire wire = new Wire(vertx);
    final StripeStandIn stripe = StripeStandIn.start(vertx);
    final WeChatStandIn wechat = WeChatStandIn.start(vertx, WeChatStandIn.Trust.PUBLIC_KEY);
    final TestNode node;

    private Process provider;
    private String issuer;

    Stage() {
        Map<String, String> settings = new HashMap<>(site.settings());
        settings.putAll(Map.of("SECKILL_DEMO", "true", "SECKILL_SIGNUP", "open", "SECKILL_PUBLIC_URL", wire.url()));
        settings.put(
                "SECKILL_SMTP_URL", new MailStandIn(vertx).onMail(mails::add).url());
        settings.put("SECKILL_MAIL_FROM", "shop@example.com");
        settings.putAll(stripe.environment());
        settings.putAll(wechat.environment());
        node = TestNode.start(settings);
    }

    /** Waits for a mail that has not been taken yet. */
    Mail mailTo(String address) {
        Mail mail = Eventually.get(
                        () -> mails.stream()
                                .filter(each -> each.to().equals(address))
                                .findFirst(),
                        Optional::isPresent)
                .orElseThrow();
        mails.remove(mail);
        return mail;
    }

    /** The address of npm's oidc-provider, which is started when it is first needed. */
    String identityProvider(String redirectUri) throws IOException {
        if (provider == null) {
            provider = new ProcessBuilder(
                            "node",
                            "src/test/resources/io/seckill/server/auth/oidc-provider.js",
                            CLIENT_SECRET,
                            redirectUri)
                    .start();
            issuer = provider.inputReader(UTF_8).readLine();
        }
        return issuer;
    }

    Browser browser(Browser.Kind kind) throws IOException, InterruptedException {
        if (!browsers.containsKey(kind)) {
            Browser browser = new Browser(kind);
            browsers.put(kind, browser);
            new Visitor(browser, browser.window, wire.url()).leaves();
        }
        return browsers.get(kind);
    }

    @Override
    public void close() {
        browsers.values().forEach(Browser::close);
        Optional.ofNullable(provider).ifPresent(Process::destroy);
        node.close();
        site.close();
        vertx.close().await();
    }
}
