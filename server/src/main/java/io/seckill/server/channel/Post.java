package io.seckill.server.channel;

import static java.util.Objects.requireNonNull;

import io.seckill.model.Json;
import io.seckill.model.live.Trouble;
import io.seckill.model.notice.Channel;
import io.seckill.model.notice.MailServer;
import io.seckill.model.notice.SmsGateway;
import io.seckill.server.partner.Signatures;
import io.seckill.server.platform.Clock;
import io.seckill.server.platform.Futures;
import io.seckill.server.platform.Redacted;
import io.seckill.server.platform.Settings;
import io.seckill.server.platform.SettingsException;
import io.seckill.server.platform.Troubles;
import io.seckill.server.token.Vault;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import io.vertx.core.VerticleBase;
import io.vertx.core.Vertx;
import io.vertx.core.net.PemTrustOptions;
import io.vertx.core.net.TrustOptions;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Hands messages to the mail server and the SMS gateway. Any thread may call it, and it stores nothing. */
public final class Post extends VerticleBase {
    private static final Logger LOG = LoggerFactory.getLogger(Post.class);
    private static final Duration SMS_DEADLINE = Duration.ofSeconds(5);
    private static final Line.Limits SMS_LIMITS = new Line.Limits(40, null);
    private static final Attempt NOT_SET_UP = Attempt.failed("Not sent: the channel is not set up");

    private record Event(String type, Instant timestamp, Record data) {}

    /** A channel as it was set up when it was last used. */
    private record Way(Optional<Record> settings, Line line, Function<Message, Future<Attempt>> send, Runnable close) {}

    private final Setup setup;
    private final Vault vault;
    private final Clock clock;
    private final Optional<TrustOptions> trust;
    private final DemoInbox demoInbox;
    private final Troubles troubles;
    private final Courier courier;
    private final Map<Channel, Way> ways = new ConcurrentHashMap<>();
    private int gatewayTurn;

    public Post(
            Vertx vertx,
            Settings settings,
            Setup setup,
            Vault vault,
            Clock clock,
            DemoInbox demoInbox,
            Troubles troubles) {
        this.troubles = troubles;
        this.setup = setup;
        this.vault = vault;
        this.clock = clock;
        this.demoInbox = demoInbox;
        trust = settings.optional("SECKILL_SMTP_CA").map(Post::authorities);
        // The operator's own URL may lead anywhere. One that staff have typed is held to the rule for webhooks.
        courier = new Courier(vertx, setup.fixed(Channel.SMS) ? Targets.ANY : Targets.from(settings), SMS_DEADLINE);
    }

    private static TrustOptions authorities(String file) {
        if (!Files.isReadable(Path.of(file))) {
            throw new SettingsException("SECKILL_SMTP_CA", "cannot read " + file);
        }
        return new PemTrustOptions().addCertPath(Path.of(file).toAbsolutePath().toString());
    }

    @Override
    public Future<?> start() {
        // The mail client's connections have contexts of their own, so only Vert.x's own handler sees what they throw.
        vertx.exceptionHandler(thrown -> {
            if (!Smtp.isEchoOfALoss(thrown)) {
                LOG.error("Unhandled exception", Redacted.of(thrown));
            }
        });
        vertx.setPeriodic(
                1000,
                _ -> Stream.of(Channel.values())
                        .filter(this::failing)
                        .forEach(channel -> troubles.note(
                                channel == Channel.MAIL ? Trouble.Kind.MAIL_FAILING : Trouble.Kind.SMS_FAILING)));
        return vertx.deployVerticle(courier);
    }

    /** Sends it ahead of the outbox. */
    public Future<Attempt> sendFirst(Message message) {
        return here(() -> {
            Way way = way(message instanceof Message.Mail ? Channel.MAIL : Channel.SMS);
            return way.line.send(true, () -> way.send.apply(message));
        });
    }

    /** Sends a {@link Round} of the channel's messages. */
    public Future<List<Attempt>> send(Channel channel, List<Message> messages) {
        return here(() -> {
            Way way = way(channel);
            return Round.of(
                    messages,
                    way.line.limits().forNotices(),
                    message -> way.line.send(false, () -> way.send.apply(message)));
        });
    }

    /** Whether nothing has got through for long, under the present settings. */
    public boolean failing(Channel channel) {
        Way way = ways.get(channel);
        return way != null && way.settings.equals(settings(channel)) && way.line.failing();
    }

    private <T> Future<T> here(Supplier<Future<T>> work) {
        Promise<T> done = Promise.promise();
        context.runOnContext(_ -> Futures.attempt(work).onComplete(done));
        return done.future();
    }

    private Optional<Record> settings(Channel channel) {
        return Optional.ofNullable(channel == Channel.MAIL ? setup.mail() : setup.sms());
    }

    private Way way(Channel channel) {
        Optional<Record> settings = settings(channel);
        Way way = ways.get(channel);
        if (way == null || !way.settings.equals(settings)) {
            if (way != null) {
                way.close.run();
            }
            way = switch (settings.orElse(null)) {
                case MailServer server -> toServer(server);
                case SmsGateway gateway -> toGateway(gateway);
                case null, default ->
                    simple(
                            settings,
                            message -> Future.succeededFuture(
                                    message instanceof Message.Mail mail && setup.demoInbox()
                                            ? demoInbox.keep(mail)
                                            : NOT_SET_UP));
            };
            ways.put(channel, way);
        }
        return way;
    }

    private Way toServer(MailServer server) {
        String password = server.password();
        if (password != null && !setup.fixed(Channel.MAIL)) {
            password = vault.open(password).orElse(null);
            if (password == null) {
                return unreadable(server, "password");
            }
        }
        Smtp smtp = new Smtp(vertx, server.withPassword(password), trust);
        return new Way(
                Optional.of(server),
                new Line(vertx, new Line.Limits(server.connections(), server.perSecond())),
                message -> smtp.send((Message.Mail) message),
                smtp::close);
    }

    private Way toGateway(SmsGateway gateway) {
        String stored = requireNonNull(gateway.secret());
        URI url = URI.create(gateway.url());
        return (setup.fixed(Channel.SMS) ? Optional.of(stored) : vault.open(stored))
                .map(Signatures::new)
                .map(signatures ->
                        simple(Optional.of(gateway), message -> post(url, signatures, (Message.Sms) message)))
                .orElseGet(() -> unreadable(gateway, "secret"));
    }

    private Future<Attempt> post(URI url, Signatures signatures, Message.Sms sms) {
        String body = Json.text(new Event(sms.type(), clock.instant(), sms.data()));
        return Futures.onCaller(courier.send(url, signatures, gatewayTurn, List.of(new Courier.Letter(sms.id(), body))))
                .map(List::getFirst)
                .onSuccess(attempt -> gatewayTurn = (gatewayTurn + (attempt.status() == null ? 1 : 0)) & 0xffff);
    }

    private Way unreadable(Record settings, String what) {
        Attempt failed = Attempt.failed("Not sent: SECKILL_SECRET has changed, so enter the " + what + " again");
        return simple(Optional.of(settings), _ -> Future.succeededFuture(failed));
    }

    private Way simple(Optional<Record> settings, Function<Message, Future<Attempt>> send) {
        return new Way(settings, new Line(vertx, SMS_LIMITS), send, () -> {});
    }
}
