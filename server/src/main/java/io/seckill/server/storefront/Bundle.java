package io.seckill.server.storefront;

import static java.util.Objects.requireNonNullElse;

import java.net.URI;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * Joins ES modules into one script, in which each is a function that runs when it is first imported. What a module
 * imports with {@code import()} is a {@link #part}: a script with the modules that the first one lacks. A module whose
 * meaning this would change is refused.
 */
final class Bundle {
    /** Others' files are served as they are. */
    static final String VENDOR = "vendor/";

    private static final Pattern RELATIVE = Pattern.compile("\"(\\.\\.?/[\\w/.-]+)\"");
    private static final Pattern IMPORT =
            Pattern.compile("^import (?:(\\w+)|(\\{[^}]*})) from \"\\./([\\w/.-]+)\";", Pattern.MULTILINE);
    private static final Pattern LATER_IMPORT = Pattern.compile("\\bimport\\(\"\\./([\\w/.-]+)\"\\)");
    private static final Pattern EXPORT = Pattern.compile(
            "^export (?:default |(?=(?:const|class|(?:async )?function\\*?) ([\\w$]+)))", Pattern.MULTILINE);
    private static final Pattern OTHER_FORM =
            Pattern.compile("^(?:import|export|(?:const [^=\\n]+= )?await) .*", Pattern.MULTILINE);
    private static final Pattern COMMENTS = Pattern.compile("(?ms)^ *(?://[^\\n]*|/\\*.*?\\*/)|/\\*\\* @.*?\\*/ ");
    private static final Pattern STYLE_SPACES = Pattern.compile("(?<=[:;,{}])\\s+|\\s+(?=\\{)|;\\s*(?=})");

    /** A string, and the rest of a line that may hold another kind of literal, are kept. The spaces beside a sign are not. */
    private static final Pattern SCRIPT_SPACES =
            Pattern.compile("(\"(?:\\\\.|[^\"\\\\])*+\"|[`'/].*)|(?<=[=,:;{}()?&|<>]) +| +(?=[=:{}()?&|<>])");

    /** A browser remembers an import that failed, so the next try is for another address. */
    private static final String LOADER = """
            const $loaded = {}, $failures = {};
            const $import = (name) => ($loaded[name] ??= $modules[name]());
            const $file = (address) => import(address + ($failures[address] ? `?${$failures[address]}` : "")).catch((error) => {
            $failures[address] = ($failures[address] ?? 0) + 1;
            throw Object.assign(error, { code: "not_loaded" });
            });
            const $part = async (name, address) => {
            Object.assign($modules, (await $file(address)).default($import, $part, $file));
            return $import(name);
            };
            """;

    private final UnaryOperator<String> sources;
    private final Set<String> present;
    private final String entry;
    private final Map<String, String> functions = new LinkedHashMap<>();
    private final Set<String> importing = new LinkedHashSet<>();

    /** The entry, and all that it imports. Its {@code "./name"}s are from the top folder. */
    Bundle(String entry, UnaryOperator<String> sources) {
        this(entry, sources, Set.of());
    }

    private Bundle(String entry, UnaryOperator<String> sources, Set<String> present) {
        this.entry = entry;
        this.sources = sources;
        this.present = present;
        add(entry);
    }

    String script() {
        return LOADER + "const $modules = " + modules() + ";\n$import(\"" + entry + "\");\n";
    }

    String part(String name) {
        return "export default ($import, $part, $file) => (" + new Bundle(name, sources, functions.keySet()).modules()
                + ");\n";
    }

    /** A style sheet without its comments and the spaces that mean nothing. */
    static String styles(String source) {
        return STYLE_SPACES.matcher(COMMENTS.matcher(source).replaceAll("")).replaceAll("");
    }

    /** Without needless spaces, and with a line joined to the next where it ends in punctuation and holds no comment. */
    private static String joined(String script) {
        return script.lines()
                .map(line -> SCRIPT_SPACES.matcher(line.strip()).replaceAll("$1"))
                .filter(line -> !line.isEmpty())
                .map(line -> ";,{[(".indexOf(line.charAt(line.length() - 1)) >= 0 && !line.contains("//")
                        ? line
                        : line + '\n')
                .collect(Collectors.joining());
    }

    private String modules() {
        return "{\n" + String.join("", functions.values()) + "}";
    }

    private void add(String name) {
        if (functions.containsKey(name) || present.contains(name)) {
            return;
        }
        if (!importing.add(name)) {
            throw new IllegalStateException(name + " imports itself, through " + importing);
        }
        List<String> exported = new ArrayList<>();
        String body = EXPORT.matcher(withImportsReplaced(name)).replaceAll(found -> {
            exported.add(requireNonNullElse(found.group(1), "$default"));
            return found.group(1) == null ? "const \\$default = " : "";
        });
        Matcher other = OTHER_FORM.matcher(body);
        if (other.find()) {
            throw new IllegalStateException(name + " has a line that cannot be bundled: " + other.group());
        }
        importing.remove(name);
        functions.put(
                name, '"' + name + "\"() {\n" + joined(body) + "return { " + String.join(", ", exported) + " };\n},\n");
    }

    private String withImportsReplaced(String name) {
        String source = RELATIVE.matcher(COMMENTS.matcher(sources.apply(name)).replaceAll(""))
                .replaceAll(found -> "\"./" + URI.create(name).resolve(found.group(1)) + '"');
        String body = IMPORT.matcher(source).replaceAll(found -> {
            add(found.group(3));
            String names = found.group(1) == null
                    ? found.group(2).replace(" as ", ": ")
                    : "{ $default: " + found.group(1) + " }";
            return Matcher.quoteReplacement("const " + names + " = $import(\"" + found.group(3) + "\");");
        });
        return LATER_IMPORT
                .matcher(body)
                .replaceAll(
                        found -> found.group(1).startsWith(VENDOR) ? "\\$file(\"./$1\")" : "\\$part(\"$1\", \"./$1\")");
    }
}
