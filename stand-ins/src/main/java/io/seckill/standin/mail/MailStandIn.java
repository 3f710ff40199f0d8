package io.seckill.standin.mail;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNull;

import io.vertx.core.Vertx;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.net.NetServer;
import io.vertx.core.net.NetSocket;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** An SMTP server on loopback, without TLS or passwords. It passes nothing on. Its methods may be called from any thread. */
public final class MailStandIn implements AutoCloseable {
    /** What the server does with a message. */
    public enum Fate {
        TAKE,
        /** 451 for the recipient. */
        DEFER,
        /** 550 for the recipient. */
        REFUSE,
        /** Drops the connection in the middle of the message. */
        DIE,
        /** Keeps the message, and drops the connection without saying so. */
        TAKE_AND_DIE
    }

    private final Vertx vertx;
    private final NetServer server;
    private final Map<String, Integer> copies = new ConcurrentHashMap<>();
    private final LongAdder deferred = new LongAdder();
    private volatile Function<String, Fate> script = _ -> Fate.TAKE;
    private volatile Consumer<Mail> listener = _ -> {};
    private volatile long delayMillis;
    private int perSecond;
    private double allowance;
    private long allowedNanos;

    /** Blocks until it listens. */
    public MailStandIn(Vertx vertx) {
        this.vertx = vertx;
        server = vertx.createNetServer()
                .connectHandler(Session::new)
                .listen(0, "127.0.0.1")
                .await();
    }

    public int port() {
        return server.actualPort();
    }

    /** For {@code SECKILL_SMTP_URL}. */
    public String url() {
        return "smtp://127.0.0.1:" + port() + "?tls=off";
    }

    /** Hears of each message that is taken, on an event loop, before the sender does. */
    public MailStandIn onMail(Consumer<Mail> next) {
        listener = next;
        return this;
    }

    /** Decides by the recipient, for each attempt. */
    public MailStandIn script(Function<String, Fate> next) {
        script = next;
        return this;
    }

    /** How long it takes to say that it has a message. */
    public MailStandIn delay(Duration delay) {
        delayMillis = delay.toMillis();
        return this;
    }

    /** Defers what comes faster, allowing bursts of a fifth of a second. 0 is no limit. */
    public synchronized MailStandIn limit(int messagesPerSecond) {
        perSecond = messagesPerSecond;
        allowedNanos = System.nanoTime() - TimeUnit.SECONDS.toNanos(1);
        return this;
    }

    /** Messages with different ids. */
    public int taken() {
        return copies.size();
    }

    /** Further copies of those. */
    public int repeats() {
        return copies.values().stream().mapToInt(count -> count - 1).sum();
    }

    public long deferred() {
        return deferred.sum();
    }

    @Override
    public void close() {
        server.close().await();
    }

    private synchronized boolean withinLimit() {
        if (perSecond == 0) {
            return true;
        }
        long nowNanos = System.nanoTime();
        allowance = Math.min(Math.max(1, perSecond / 5.0), allowance + (nowNanos - allowedNanos) / 1e9 * perSecond);
        allowedNanos = nowNanos;
        boolean within = allowance >= 1;
        allowance -= within ? 1 : 0;
        return within;
    }

    private final class Session {
        private final NetSocket socket;
        private final StringBuilder replies = new StringBuilder();
        private final StringBuilder unread = new StringBuilder();
        private boolean inMessage;
        private @Nullable String recipient;
        private Fate fate = Fate.TAKE;

        Session(NetSocket socket) {
            this.socket = socket;
            socket.exceptionHandler(_ -> socket.close()).handler(this::read);
            socket.write("220 localhost ESMTP\r\n");
        }

        private void read(Buffer chunk) {
            if (inMessage && fate == Fate.DIE) {
                socket.close();
                return;
            }
            unread.append(chunk.toString(ISO_8859_1));
            for (String part = next(); part != null; part = next()) {
                if (inMessage) {
                    take(new Mail(
                            requireNonNull(recipient),
                            part.replace("\r\n", "\n").replace("\n.", "\n") + "\n"));
                    inMessage = false;
                    recipient = null;
                } else {
                    replies.append(answer(part)).append("\r\n");
                }
            }
            if (!replies.isEmpty()) {
                socket.write(replies.toString());
                replies.setLength(0);
            }
        }

        /** A command or a message, once all of it has come. */
        private @Nullable String next() {
            String ending = inMessage ? "\r\n.\r\n" : "\r\n";
            int end = unread.indexOf(ending);
            if (end < 0) {
                return null;
            }
            String part = unread.substring(0, end);
            unread.delete(0, end + ending.length());
            return part;
        }

        private String answer(String line) {
            return switch (line.substring(0, Math.min(4, line.length()))) {
                case "EHLO" -> "250-localhost\r\n250 PIPELINING";
                case "MAIL", "RSET" -> {
                    recipient = null;
                    yield "250 OK";
                }
                case "RCPT" -> address(line.substring(line.indexOf('<') + 1, line.lastIndexOf('>')));
                case "DATA" -> {
                    inMessage = recipient != null;
                    yield inMessage ? "354 Go on" : "554 No valid recipients";
                }
                case "QUIT" -> {
                    vertx.runOnContext(_ -> socket.close());
                    yield "221 Bye";
                }
                default -> "502 Not implemented";
            };
        }

        private String address(String to) {
            fate = withinLimit() ? script.apply(to) : Fate.DEFER;
            if (fate == Fate.DEFER) {
                deferred.increment();
                return "451 4.7.1 Try again later";
            }
            recipient = fate == Fate.REFUSE ? null : to;
            return recipient == null ? "550 5.1.1 No such user" : "250 OK";
        }

        private void take(Mail mail) {
            copies.merge(mail.header("Message-ID"), 1, Integer::sum);
            listener.accept(mail);
            if (fate == Fate.TAKE_AND_DIE) {
                socket.close();
            } else if (delayMillis == 0) {
                replies.append("250 Queued\r\n");
            } else {
                vertx.setTimer(delayMillis, _ -> socket.write("250 Queued\r\n"));
            }
        }
    }
}
