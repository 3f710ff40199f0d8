package io.seckill.server.channel;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.net.NetClient;
import io.vertx.core.net.NetSocket;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;

/**
 * The mail client writes each line of a message by itself: a system call, a packet and a TLS record for each. It takes its
 * sockets from a {@link Vertx}, so it is given one whose sockets send a message in one write.
 */
final class WholeMessages {
    /** The client writes a message's headers together, and no command has these words. */
    private static final String IN_HEADERS = "Message-ID: <";

    private static final String LAST_LINE = ".\r\n";

    private interface Call {
        Object make(Method method, Object[] arguments) throws Throwable;
    }

    private final NetSocket socket;
    private final StringBuilder message = new StringBuilder();

    private WholeMessages(NetSocket socket) {
        this.socket = socket;
    }

    static Vertx on(Vertx vertx) {
        return proxy(Vertx.class, (method, arguments) -> {
            Object result = pass(vertx, method, arguments);
            return result instanceof NetClient client ? on(client) : result;
        });
    }

    private static NetClient on(NetClient client) {
        return proxy(NetClient.class, (method, arguments) -> {
            Object result = pass(client, method, arguments);
            return method.getName().equals("connect")
                    ? ((Future<?>) result).map(socket -> new WholeMessages((NetSocket) socket).asSocket())
                    : result;
        });
    }

    private NetSocket asSocket() {
        return proxy(
                NetSocket.class,
                (method, arguments) -> method.getName().equals("write") && arguments[0] instanceof String lines
                        ? write(lines)
                        : pass(socket, method, arguments));
    }

    private Future<Void> write(String lines) {
        if (message.isEmpty() && !lines.contains(IN_HEADERS)) {
            return socket.write(lines);
        }
        message.append(lines);
        if (!lines.equals(LAST_LINE)) {
            return Future.succeededFuture();
        }
        Buffer whole = Buffer.buffer(message.toString().getBytes(UTF_8));
        message.setLength(0);
        return socket.write(whole);
    }

    private static <T> T proxy(Class<T> type, Call call) {
        return type.cast(Proxy.newProxyInstance(
                type.getClassLoader(), new Class<?>[] {type}, (_, method, arguments) -> call.make(method, arguments)));
    }

    private static Object pass(Object target, Method method, Object[] arguments) throws Throwable {
        try {
            return method.invoke(target, arguments);
        } catch (InvocationTargetException e) {
            throw e.getCause();
        }
    }
}
