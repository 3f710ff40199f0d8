package io.seckill.server.upgrade;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.seckill.db.Migrations;
import io.seckill.db.MysqlUrl;
import io.seckill.server.fixture.TestServices;
import io.vertx.core.Vertx;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.json.JsonArray;
import io.vertx.core.json.JsonObject;
import io.vertx.rabbitmq.RabbitMQClient;
import io.vertx.rabbitmq.RabbitMQOptions;
import io.vertx.redis.client.Command;
import io.vertx.redis.client.Redis;
import io.vertx.redis.client.Request;
import io.vertx.redis.client.Response;
import java.io.IOException;
import java.io.InputStream;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.UUID;
import java.util.regex.Pattern;

/** What release 0.1.0 stored, on the tests' services under a name of its own, as if it had stopped a moment ago. */
public final class StoredHome implements AutoCloseable {
    private static final List<String> SCHEMA =
            List.of("V1__ledger", "V2__accounts", "V3__catalog", "V4__money", "V5__defence");
    private static final Pattern EPOCH_TIME = Pattern.compile("\\b(\\d{10})(\\d{3})?\\b");
    private static final Pattern WRITTEN_TIME = Pattern.compile("\\d{4}-\\d\\d-\\d\\dT\\d\\d:\\d\\d:\\d\\d");

    /** It takes in the holds' deadlines, and leaves out the sales' ends. */
    private static final Duration MOVED_WITHIN = Duration.ofDays(40);

    private final String name = "test_" + UUID.randomUUID().toString().replace("-", "");
    private final Map<String, String> services = TestServices.environment();
    private final JsonObject shop = new JsonObject(read(StoredHome.class, "0.1.0/shop.json"));
    private final Instant stoppedAt = shop.getInstant("stoppedAt");
    private final long ageSeconds = stoppedAt.until(Instant.now(), ChronoUnit.SECONDS);
    private final Vertx vertx = Vertx.vertx();
    private final Redis redis = Redis.createClient(vertx, services.get("SECKILL_REDIS_URL"));
    private final RabbitMQClient broker =
            RabbitMQClient.create(vertx, new RabbitMQOptions().setUri(services.get("SECKILL_RABBITMQ_URL")));

    /** The ids and credentials that its users hold. */
    JsonObject shop() {
        return shop;
    }

    /** What the release answered just before it stopped. */
    List<JsonObject> answers() {
        return file("answers.jsonl").lines().map(JsonObject::new).toList();
    }

    public void restoreLedger(String webhookUrl) throws SQLException {
        try (Connection connection = connect();
                Statement statement = connection.createStatement()) {
            statement.execute("CREATE DATABASE " + name + " CHARACTER SET utf8mb4");
            connection.setCatalog(name);
            // The stored history has their checksums, so a node refuses them if they are not as they were released.
            for (String script : SCHEMA) {
                statement.execute(read(Migrations.class, "migration/" + script + ".sql"));
            }
            statement.execute(file("mysql.sql").replace(shop.getString("webhookUrl"), webhookUrl));
        }
    }

    /** A gate names the run of Redis that built it, so one that names this run has seen no restart. */
    void restoreRedis(boolean restarted) {
        String commands = file("redis.jsonl").replace("\"seckill:", "\"" + name + ":");
        if (!restarted) {
            String info = send(Request.cmd(Command.INFO).arg("server")).toString();
            String run = info.replaceFirst("(?s).*run_id:(\\w+).*", "$1");
            commands = commands.replaceAll("(?<=\"run\", \")\\w+", run);
        }
        commands.lines().map(JsonArray::new).forEach(words -> {
            Request request = Request.cmd(Command.create(words.getString(0)));
            words.stream().skip(1).forEach(word -> request.arg((String) word));
            send(request);
        });
    }

    public void restoreQueues() {
        broker.start().await();
        broker.confirmSelect().await();
        for (JsonObject queue : queues()) {
            broker.queueDeclare(queue.getString("queue"), true, false, false, queue.getJsonObject("arguments"))
                    .await();
            for (Object message : queue.getJsonArray("messages")) {
                broker.basicPublish("", queue.getString("queue"), Buffer.buffer((String) message))
                        .await();
            }
        }
        broker.waitForConfirms(30_000).await();
    }

    /** How many messages no worker has taken. */
    long messagesWaiting() {
        return queues().stream()
                .mapToLong(
                        queue -> broker.messageCount(queue.getString("queue")).await())
                .sum();
    }

    /** The settings that open it. */
    public Map<String, String> environment() throws IOException {
        Properties home = new Properties();
        home.load(new StringReader(read(StoredHome.class, "0.1.0/home.properties")));
        Map<String, String> environment = new HashMap<>(services);
        environment.put(
                "SECKILL_MYSQL_URL", services.get("SECKILL_MYSQL_URL").replaceFirst("/\\w+\\?", "/" + name + "?"));
        environment.put("SECKILL_NAMESPACE", name);
        environment.put("SECKILL_SECRET", home.getProperty("secret"));
        environment.put("SECKILL_ADMIN_PASSWORD", home.getProperty("admin.password"));
        return environment;
    }

    @Override
    public void close() throws SQLException {
        try (Connection connection = connect();
                Statement statement = connection.createStatement()) {
            statement.execute("DROP DATABASE IF EXISTS " + name);
            for (Response key : send(Request.cmd(Command.KEYS).arg(name + ":*"))) {
                send(Request.cmd(Command.UNLINK).arg(key.toString()));
            }
            queues().forEach(queue ->
                    broker.queueDelete(queue.getString("queue")).await());
            broker.stop().await();
        } finally {
            vertx.close().await();
        }
    }

    private List<JsonObject> queues() {
        return file("rabbitmq.jsonl")
                .replace("\"seckill.", "\"" + name + ".")
                .lines()
                .map(JsonObject::new)
                .toList();
    }

    /** With its times moved on by the fixture's age, so that no hold or session has run out. */
    private String file(String fileName) {
        String text = EPOCH_TIME
                .matcher(read(StoredHome.class, "0.1.0/" + fileName))
                .replaceAll(time -> moved(Instant.ofEpochSecond(Long.parseLong(time.group(1))))
                                .getEpochSecond()
                        + "$2");
        return WRITTEN_TIME
                .matcher(text)
                .replaceAll(time ->
                        moved(Instant.parse(time.group() + "Z")).toString().replace("Z", ""));
    }

    private Instant moved(Instant time) {
        return Duration.between(stoppedAt, time).abs().compareTo(MOVED_WITHIN) < 0
                ? time.plusSeconds(ageSeconds)
                : time;
    }

    private Response send(Request request) {
        return redis.send(request).await();
    }

    private Connection connect() throws SQLException {
        MysqlUrl url = MysqlUrl.parse(services.get("SECKILL_MYSQL_URL"));
        return DriverManager.getConnection(url.jdbcUrl() + "&allowMultiQueries=true", url.user(), url.password());
    }

    private static String read(Class<?> beside, String resource) {
        try (InputStream stream = beside.getResourceAsStream(resource)) {
            return new String(stream.readAllBytes(), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
