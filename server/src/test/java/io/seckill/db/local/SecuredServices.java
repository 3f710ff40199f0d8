package io.seckill.db.local;

import io.seckill.db.MysqlUrl;
import io.seckill.server.deploy.Certificates;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.BooleanSupplier;

/** The local services' own recipes, changed so that each service takes clients over TLS and in no other way. */
public final class SecuredServices {
    private final Home home;
    private final Certificates certificates;
    private final List<Child> children = new ArrayList<>();
    private final Map<String, String> urls;

    public SecuredServices(Path folder, Certificates certificates) throws IOException {
        this.certificates = certificates;
        home = Home.open(folder);
        Programs programs = new Programs(System.getenv());
        MySql mysql = new MySql(home, programs);
        Redis redis = new Redis(home, programs);
        RabbitMq rabbitMq = new RabbitMq(home, programs);
        for (Recipe recipe : List.of(secured(mysql), secured(redis), secured(rabbitMq), rabbitMq.portMapper())) {
            children.add(new Child(home, recipe, List.of()));
        }
        urls = Map.of(
                "SECKILL_MYSQL_URL", mysql.url().replace("?tls=off", ""),
                "SECKILL_REDIS_URL", redis.url().replace("redis:", "rediss:"),
                "SECKILL_RABBITMQ_URL", rabbitMq.url().replace("amqp:", "amqps:"));
    }

    public Map<String, String> urls() {
        return urls;
    }

    public Path brokerLog() throws IOException {
        return home.log("rabbitmq");
    }

    public void start() throws Exception {
        children.get(3).start();
        ExecutorService threads = Executors.newCachedThreadPool();
        try {
            List<Callable<Child>> starts = children.subList(0, 3).stream()
                    .<Callable<Child>>map(child -> () -> {
                        child.start();
                        return child;
                    })
                    .toList();
            for (Future<Child> started : threads.invokeAll(starts)) {
                started.get();
            }
        } finally {
            threads.shutdown();
        }
    }

    public void stop() throws IOException, InterruptedException {
        for (Child child : children) {
            child.stop(false);
        }
        home.close();
    }

    private Recipe secured(MySql mysql) {
        MysqlUrl url = MysqlUrl.parse(mysql.url().replace("tls=off", "sslMode=trust"));
        return new Changed(
                mysql,
                () -> signsIn(url),
                program -> program.command()
                        .addAll(List.of(
                                "--log-bin=binlog",
                                "--sync-binlog=1",
                                "--require-secure-transport=ON",
                                "--ssl-cert=" + certificates.certificate(),
                                "--ssl-key=" + certificates.key())));
    }

    private Recipe secured(Redis redis) {
        int port = port(redis.url());
        return new Changed(
                redis,
                () -> Ports.isListening(port),
                program -> Files.writeString(
                        home.folder("redis").resolve("redis.conf"),
                        """
                port 0
                tls-port %d
                tls-cert-file "%s"
                tls-key-file "%s"
                tls-auth-clients no
                """.formatted(port, certificates.certificate(), certificates.key()),
                        StandardOpenOption.APPEND));
    }

    private Recipe secured(RabbitMq rabbitMq) {
        return new Changed(rabbitMq, () -> Ports.isListening(port(rabbitMq.url())), program -> {
            Path config = home.folder("rabbitmq").resolve("rabbitmq.conf");
            String plain = Files.readString(config);
            Files.writeString(
                    config,
                    plain.replace("listeners.tcp.1", "listeners.ssl.1").replace("= warning", "= notice")
                            + """
                    listeners.tcp = none
                    ssl_options.certfile = %s
                    ssl_options.keyfile = %s
                    ssl_options.verify = verify_none
                    """.formatted(certificates.certificate(), certificates.key()));
        });
    }

    private static boolean signsIn(MysqlUrl url) {
        try (Connection connection = DriverManager.getConnection(url.jdbcUrl(), url.user(), url.password())) {
            return connection.isValid(2);
        } catch (SQLException notYet) {
            return false;
        }
    }

    private static int port(String url) {
        return URI.create(url).getPort();
    }

    private interface Change {
        void apply(ProcessBuilder program) throws IOException;
    }

    private record Changed(Recipe plain, BooleanSupplier ready, Change change) implements Recipe {
        @Override
        public String name() {
            return plain.name();
        }

        @Override
        public ProcessBuilder prepare() throws IOException, InterruptedException {
            ProcessBuilder program = plain.prepare();
            change.apply(program);
            return program;
        }

        @Override
        public boolean answers() {
            return ready.getAsBoolean();
        }
    }
}
