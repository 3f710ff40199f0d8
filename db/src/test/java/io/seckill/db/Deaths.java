package io.seckill.db;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.Socket;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.net.SocketFactory;

/**
 * Shows the database a node that dies the moment it has sent a write that no earlier start sent. So the statement runs
 * with nobody waiting for it, and over many starts there is a death at every one. The driver makes instances by name.
 */
public final class Deaths extends SocketFactory {
    private static final Pattern WRITE =
            Pattern.compile("(?s)^.{5,7}?((?:CREATE|ALTER|RENAME|DROP|INSERT|UPDATE|DELETE|REPLACE|COMMIT)\\b.*)");

    private static final List<String> fatal = new ArrayList<>();
    private static Predicate<String> deadly = _ -> true;
    private static String previous = "";
    private static boolean dead;

    /** Starts again and again until a start survives, and gives the writes at which the others died. */
    static List<String> migrateThrough(MysqlUrl url, String location) {
        return migrateThrough(url, location, _ -> true);
    }

    static List<String> migrateThrough(MysqlUrl url, String location, Predicate<String> onlyAt) {
        deadly = onlyAt;
        MysqlUrl mortal = new MysqlUrl(
                url.jdbcUrl() + "&useServerPrepStmts=false&socketFactory=" + Deaths.class.getName(),
                url.user(),
                url.password());
        fatal.clear();
        do {
            dead = false;
            try {
                Migrations.migrate(mortal, location);
            } catch (RuntimeException e) {
                if (!dead) {
                    throw e;
                }
            }
        } while (dead);
        return List.copyOf(fatal);
    }

    private static boolean isFatal(String packet) {
        Matcher write = WRITE.matcher(packet);
        if (!write.matches()) {
            return false;
        }
        // A row of Flyway's history ends with how long the migration took, and one commit reads like any other.
        String sql = write.group(1).replaceFirst("(?s)(?<=\\.sql').*", "");
        String identity = sql.equals("COMMIT") ? "COMMIT of " + previous : sql;
        previous = sql;
        return deadly.test(sql) && !fatal.contains(identity) && fatal.add(identity);
    }

    @Override
    public Socket createSocket() {
        return new Socket() {
            @Override
            public OutputStream getOutputStream() throws IOException {
                Socket socket = this;
                return new FilterOutputStream(super.getOutputStream()) {
                    @Override
                    public void write(byte[] bytes, int offset, int length) throws IOException {
                        if (!dead) {
                            out.write(bytes, offset, length);
                            dead = isFatal(new String(bytes, offset, length, ISO_8859_1));
                        }
                        if (dead) {
                            socket.close();
                            throw new IOException("The node has died");
                        }
                    }
                };
            }
        };
    }

    @Override
    public Socket createSocket(String host, int port) {
        throw new UnsupportedOperationException();
    }

    @Override
    public Socket createSocket(String host, int port, InetAddress localHost, int localPort) {
        throw new UnsupportedOperationException();
    }

    @Override
    public Socket createSocket(InetAddress host, int port) {
        throw new UnsupportedOperationException();
    }

    @Override
    public Socket createSocket(InetAddress host, int port, InetAddress localHost, int localPort) {
        throw new UnsupportedOperationException();
    }
}
