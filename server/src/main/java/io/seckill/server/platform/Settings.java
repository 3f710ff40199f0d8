package io.seckill.server.platform;

import io.seckill.db.MysqlUrl;
import io.seckill.model.Json;
import io.vertx.core.net.PemTrustOptions;
import io.vertx.core.net.TrustOptions;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** The {@code SECKILL_} variables. Each feature reads its own when the node starts, so a wrong one stops the start. */
public final class Settings {
    private static final int MIN_SECRET_LENGTH = 32;

    private final Map<String, String> environment;

    private Settings(Map<String, String> environment) {
        this.environment = Map.copyOf(environment);
    }

    public static Settings from(Map<String, String> environment) {
        Settings settings = new Settings(environment);
        List.of("SECKILL_MYSQL_URL", "SECKILL_REDIS_URL", "SECKILL_RABBITMQ_URL", "SECKILL_SECRET")
                .forEach(settings::required);
        for (String name : List.of("SECKILL_SECRET", "SECKILL_PREVIOUS_SECRET")) {
            if (settings.optional(name)
                    .filter(secret -> secret.length() < MIN_SECRET_LENGTH)
                    .isPresent()) {
                throw new SettingsException(name, "needs at least " + MIN_SECRET_LENGTH + " characters");
            }
        }
        return settings;
    }

    Settings with(String name, String value) {
        Map<String, String> changed = new HashMap<>(environment);
        changed.put(name, value);
        return new Settings(changed);
    }

    /** For a backup, which keeps them. */
    public Map<String, String> variables() {
        return environment;
    }

    public Optional<String> optional(String name) {
        return Optional.ofNullable(environment.get(name)).map(String::strip).filter(value -> !value.isEmpty());
    }

    public String required(String name) {
        return optional(name).orElseThrow(() -> new SettingsException(name, "is not set"));
    }

    /** Parses a URL without letting its password into the message. */
    public <T> T url(String name, String form, Function<String, T> parser) {
        String url = required(name);
        try {
            return parser.apply(url);
        } catch (IllegalArgumentException | IllegalStateException e) {
            throw new SettingsException(name, "expected " + form);
        }
    }

    public int number(String name, int fallback, int min, int max) {
        String text = optional(name).orElse(Integer.toString(fallback));
        if (text.matches("-?\\d{1,10}") && Long.parseLong(text) >= min && Long.parseLong(text) <= max) {
            return Integer.parseInt(text);
        }
        throw new SettingsException(name, "expected a whole number from " + min + " to " + max + ", not " + text);
    }

    public boolean flag(String name) {
        String text = optional(name).orElse("false");
        if (!text.equals("true") && !text.equals("false")) {
            throw new SettingsException(name, "expected true or false, not " + text);
        }
        return text.equals("true");
    }

    public <E extends Enum<E>> E choice(String name, E fallback) {
        String text = optional(name).orElse(fallback.name());
        E[] choices = fallback.getDeclaringClass().getEnumConstants();
        return Arrays.stream(choices)
                .filter(choice -> choice.name().equalsIgnoreCase(text))
                .findFirst()
                .orElseThrow(() -> new SettingsException(
                        name,
                        "expected one of "
                                + Arrays.stream(choices).map(Json::name).toList() + ", not " + text));
    }

    public MysqlUrl mysql() {
        MysqlUrl url = url("SECKILL_MYSQL_URL", "mysql://user:password@host:port/database", MysqlUrl::parse);
        return servicesCa().map(url::trusting).orElse(url);
    }

    /** Whom to trust when connecting to a service: the authorities in {@code SECKILL_SERVICES_CA}, or else the JDK's. */
    public Optional<TrustOptions> servicesTrust() {
        return servicesCa()
                .map(file ->
                        new PemTrustOptions().addCertPath(file.toAbsolutePath().toString()));
    }

    private Optional<Path> servicesCa() {
        Optional<Path> file = optional("SECKILL_SERVICES_CA").map(Path::of);
        if (file.isPresent() && !Files.isReadable(file.get())) {
            throw new SettingsException("SECKILL_SERVICES_CA", "cannot read " + file.get());
        }
        return file;
    }

    public String host() {
        return optional("SECKILL_HOST").orElse("127.0.0.1");
    }

    /** 0 asks for any free port. */
    public int port() {
        return number("SECKILL_PORT", 8080, 0, 65_535);
    }

    /** {@link Namespace#settle} gives settings that have one. */
    public String namespace() {
        String namespace = required(Namespace.SETTING);
        if (!namespace.matches("[\\w.-]{1,60}")) {
            throw new SettingsException(
                    Namespace.SETTING, "expected up to 60 letters, digits, dots, dashes or underscores");
        }
        return namespace;
    }

    public boolean demo() {
        return flag("SECKILL_DEMO");
    }

    /** Whether the shop is only being tried on this machine, and so need not state its region and its URL. */
    public boolean trial() {
        return flag("SECKILL_TRIAL") || demo();
    }

    /** The secret that signs, then any that is still accepted while it is being replaced. */
    public List<String> secrets() {
        return Stream.concat(Stream.of(required("SECKILL_SECRET")), optional("SECKILL_PREVIOUS_SECRET").stream())
                .toList();
    }
}
