package io.seckill.db.local;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ThreadLocalRandom;

/** Finds and probes loopback ports. */
public final class Ports {
    static final String LOOPBACK = "127.0.0.1";

    // Below the ephemeral range, so that no outgoing connection takes the port of a service that is restarting.
    private static final int FIRST = 20_000;
    private static final int LAST = 32_000;
    private static final int MAX_TRIES = 1_000;
    private static final int PROBE_TIMEOUT_MILLIS = 2_000;
    private static final Set<DatagramSocket> CLAIMS = ConcurrentHashMap.newKeySet();

    private Ports() {}

    /** A port that nothing listens on and that no running Seckill has been given before. */
    public static int free() {
        for (int i = 0; i < MAX_TRIES; i++) {
            int port = ThreadLocalRandom.current().nextInt(FIRST, LAST);
            if (isFree(port) && claim(port)) {
                return port;
            }
        }
        throw new LocalServicesException("No port between " + FIRST + " and " + LAST + " is free on " + LOOPBACK + ".");
    }

    /** The port that was used before, or a new one if something else has taken it. */
    static int sameOrFree(int previous) {
        claim(previous);
        return isFree(previous) ? previous : free();
    }

    /**
     * Holds the UDP port of the same number until this JVM ends. That keeps other JVMs from choosing a port whose
     * service has yet to listen, or is being restarted.
     */
    private static boolean claim(int port) {
        try {
            return CLAIMS.add(new DatagramSocket(address(port)));
        } catch (IOException taken) {
            return false;
        }
    }

    /** Whether something accepts connections on this loopback port. */
    public static boolean isListening(int port) {
        return replies(port, "", "");
    }

    private static boolean isFree(int port) {
        try (ServerSocket socket = new ServerSocket()) {
            socket.bind(address(port));
            return true;
        } catch (IOException busy) {
            return false;
        }
    }

    private static InetSocketAddress address(int port) throws IOException {
        return new InetSocketAddress(InetAddress.getByAddress(new byte[] {127, 0, 0, 1}), port);
    }

    /** Whether the listener on {@code port} answers {@code request} with bytes that start as {@code expected}. */
    static boolean replies(int port, String request, String expected) {
        try (Socket socket = new Socket()) {
            send(socket, port, request);
            return new String(socket.getInputStream().readNBytes(expected.length()), ISO_8859_1).equals(expected);
        } catch (IOException notYet) {
            return false;
        }
    }

    /** All that the listener on {@code port} answers to {@code request}; empty if it is down. */
    static String ask(int port, String request) {
        try (Socket socket = new Socket()) {
            send(socket, port, request);
            socket.shutdownOutput();
            return new String(socket.getInputStream().readAllBytes(), ISO_8859_1);
        } catch (IOException down) {
            return "";
        }
    }

    private static void send(Socket socket, int port, String request) throws IOException {
        socket.connect(address(port), PROBE_TIMEOUT_MILLIS);
        socket.setSoTimeout(PROBE_TIMEOUT_MILLIS);
        socket.getOutputStream().write(request.getBytes(ISO_8859_1));
    }
}
