package io.seckill.console.text;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElseGet;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * The console's words. The English text is its own key, so code reads as the screen does. Each package has a file for
 * each language, of lines "key, tab, text", so a word may be translated differently on two screens. Within one package,
 * a meaning goes before a bar: {@code verb|Order}. The keys {@code Type.CONSTANT} and {@code GET /route} serve all packages.
 */
public final class Messages {
    static final List<String> PACKAGES = List.of(
            "accounts",
            "backup",
            "connect",
            "customers",
            "defences",
            "form",
            "home",
            "imports",
            "live",
            "notices",
            "orders",
            "payments",
            "preflight",
            "products",
            "providers",
            "review",
            "schedule",
            "session",
            "settings",
            "shell",
            "shop",
            "simulation",
            "staff",
            "text",
            "ui",
            "work",
            "zones");
    static final Predicate<String> SHARED =
            Pattern.compile("\\w+\\.[A-Z_0-9]+|[A-Z]+ /\\S*").asMatchPredicate();

    private static final String ROOT = "io.seckill.console.";
    private static final StackWalker CALLERS = StackWalker.getInstance(StackWalker.Option.RETAIN_CLASS_REFERENCE);
    private static final Locale MACHINE = Locale.getDefault(Locale.Category.FORMAT);

    private static volatile Locale locale = Language.ENGLISH.locale(MACHINE);
    private static volatile Map<String, String> texts = load(Language.ENGLISH);

    private Messages() {}

    public static void use(Language language) {
        locale = language.locale(MACHINE);
        texts = load(language);
        // JavaFX's own controls, such as the calendar, read the default.
        Locale.setDefault(locale);
    }

    public static Locale locale() {
        return locale;
    }

    /** Fills each {@code %s} of the translated text. */
    public static String tr(String english, Object... arguments) {
        String text = texts.getOrDefault(
                CALLERS.getCallerClass().getPackageName() + " " + english, english.replaceFirst("^[a-z ]+\\|", ""));
        return arguments.length == 0 ? text : String.format(locale, text, arguments);
    }

    /** A constant that the language's file does not name is spelled out: SOLD_OUT reads "Sold out". */
    public static String label(Enum<?> constant) {
        String name = constant.name();
        return translation(constant)
                .orElse(name.charAt(0)
                        + name.substring(1).toLowerCase(Locale.ROOT).replace('_', ' '));
    }

    public static String labels(Collection<? extends Enum<?>> constants) {
        return constants.stream().map(Messages::label).collect(Collectors.joining(", "));
    }

    /** What a route such as {@code GET /api/sales} does. The start of the server's summary stands in where the language has none. */
    public static String route(String route, String summary) {
        // The storefront's files have a hash in their names, and share one text.
        return texts.getOrDefault(route.replaceFirst("(?<= /assets/).*", ""), summary.split("[.;] ", 2)[0]);
    }

    public static Optional<String> translation(Enum<?> constant) {
        return Optional.ofNullable(texts.get(constant.getDeclaringClass().getSimpleName() + "." + constant.name()));
    }

    private static Map<String, String> load(Language language) {
        Map<String, String> all = new HashMap<>();
        for (String name : PACKAGES) {
            read(name, language)
                    .forEach((key, text) -> all.put(SHARED.test(key) ? key : ROOT + name + " " + key, text));
        }
        return all;
    }

    /** A package has no English file unless it names a constant or a route. */
    static Map<String, String> read(String packageName, Language language) {
        String file = "/" + (ROOT + packageName).replace('.', '/') + "/"
                + language.name().toLowerCase(Locale.ROOT) + ".tsv";
        try (InputStream in =
                requireNonNullElseGet(Messages.class.getResourceAsStream(file), InputStream::nullInputStream)) {
            return new String(in.readAllBytes(), UTF_8)
                    .lines()
                    .map(line -> line.split("\t", 2))
                    .collect(Collectors.toUnmodifiableMap(pair -> pair[0], pair -> pair[1]));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
