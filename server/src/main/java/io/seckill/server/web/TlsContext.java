package io.seckill.server.web;

import io.netty.buffer.ByteBufAllocator;
import io.netty.channel.ChannelHandlerContext;
import io.netty.handler.codec.http2.Http2SecurityUtil;
import io.netty.handler.ssl.ApplicationProtocolConfig;
import io.netty.handler.ssl.ApplicationProtocolNames;
import io.netty.handler.ssl.OpenSsl;
import io.netty.handler.ssl.OpenSslContextOption;
import io.netty.handler.ssl.OpenSslSessionContext;
import io.netty.handler.ssl.SslContext;
import io.netty.handler.ssl.SslContextBuilder;
import io.netty.handler.ssl.SslHandler;
import io.netty.handler.ssl.SslProvider;
import io.netty.handler.ssl.SupportedCipherSuiteFilter;
import io.netty.util.ReferenceCountUtil;
import io.seckill.server.platform.SettingsException;
import io.vertx.core.net.SSLEngineOptions;
import io.vertx.core.spi.tls.SslContextFactory;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.SSLException;
import javax.net.ssl.SSLSessionContext;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * BoringSSL, with a certificate and ticket keys that can be replaced. Vert.x tells of a connection only after its
 * handshake, so this is also where we learn of one before it.
 */
final class TlsContext extends SslContext {
    private static final Logger LOG = LoggerFactory.getLogger(TlsContext.class);

    private final Consumer<ChannelHandlerContext> arrivals;
    private volatile SslContext current;

    /** Kept until the next change, since an event loop may be just about to make an engine of it. */
    private @Nullable SslContext replaced;

    /** Each new connection's TLS handler is given to {@code arrivals}, on its event loop, before anything is read. */
    TlsContext(Tls.Identity identity, TicketKeys tickets, Consumer<ChannelHandlerContext> arrivals) {
        if (!OpenSsl.isAvailable()) {
            LOG.warn(
                    "BoringSSL cannot be loaded, so Java's slower TLS serves: {}",
                    String.valueOf(OpenSsl.unavailabilityCause()));
        }
        this.arrivals = arrivals;
        current = build(identity, tickets);
    }

    /** For new connections. */
    synchronized void replace(Tls.Identity identity, TicketKeys tickets) {
        SslContext next = build(identity, tickets);
        ReferenceCountUtil.release(replaced);
        replaced = current;
        current = next;
    }

    /** Frees the native memory, once nothing listens. */
    synchronized void release() {
        ReferenceCountUtil.release(replaced);
        ReferenceCountUtil.release(current);
    }

    private static SslContext build(Tls.Identity identity, TicketKeys tickets) {
        SslContext context;
        try {
            context = SslContextBuilder.forServer(identity.key(), identity.chain())
                    // Counted references spare each connection a finalizer.
                    .sslProvider(OpenSsl.isAvailable() ? SslProvider.OPENSSL_REFCNT : SslProvider.JDK)
                    .option(OpenSslContextOption.USE_TASKS, false)
                    .protocols("TLSv1.3", "TLSv1.2")
                    .ciphers(Http2SecurityUtil.CIPHERS, SupportedCipherSuiteFilter.INSTANCE)
                    .sessionTimeout(TicketKeys.PERIOD.toSeconds())
                    .applicationProtocolConfig(new ApplicationProtocolConfig(
                            ApplicationProtocolConfig.Protocol.ALPN,
                            ApplicationProtocolConfig.SelectorFailureBehavior.NO_ADVERTISE,
                            ApplicationProtocolConfig.SelectedListenerFailureBehavior.ACCEPT,
                            ApplicationProtocolNames.HTTP_2,
                            ApplicationProtocolNames.HTTP_1_1))
                    .build();
        } catch (SSLException e) {
            throw new SettingsException(Tls.CHAIN, "and " + Tls.KEY + " cannot serve TLS: " + e.getMessage());
        }
        if (context.sessionContext() instanceof OpenSslSessionContext sessions) {
            sessions.setSessionCacheEnabled(false);
            sessions.setTicketKeys(tickets.derive(identity.key()));
        }
        return context;
    }

    /** Has a Vert.x server use this context, in place of one that it would build. */
    SSLEngineOptions asEngine() {
        return new SSLEngineOptions() {
            @Override
            public SSLEngineOptions copy() {
                return this;
            }

            @Override
            public SslContextFactory sslContextFactory() {
                return () -> TlsContext.this;
            }
        };
    }

    @Override
    public SslHandler newHandler(ByteBufAllocator allocator, String host, int port, Executor tasks) {
        return newHandler(allocator, tasks);
    }

    @Override
    public SslHandler newHandler(ByteBufAllocator allocator, Executor tasks) {
        // Only an engine that was made for a handler works on several records in one call.
        return new SslHandler(current.newHandler(allocator).engine()) {
            @Override
            public void handlerAdded(ChannelHandlerContext handler) throws Exception {
                // A Peer has its own deadline, which needs no timer.
                setHandshakeTimeoutMillis(0);
                super.handlerAdded(handler);
                arrivals.accept(handler);
            }
        };
    }

    @Override
    public boolean isClient() {
        return false;
    }

    @Override
    public List<String> cipherSuites() {
        return current.cipherSuites();
    }

    @Override
    @SuppressWarnings("deprecation") // It is abstract.
    public io.netty.handler.ssl.ApplicationProtocolNegotiator applicationProtocolNegotiator() {
        return current.applicationProtocolNegotiator();
    }

    @Override
    public SSLEngine newEngine(ByteBufAllocator allocator) {
        return current.newEngine(allocator);
    }

    @Override
    public SSLEngine newEngine(ByteBufAllocator allocator, String host, int port) {
        return current.newEngine(allocator, host, port);
    }

    @Override
    public SSLSessionContext sessionContext() {
        return current.sessionContext();
    }
}
