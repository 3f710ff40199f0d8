package io.seckill.server.storefront;

import static java.util.Objects.requireNonNullElse;

import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Joins ES modules into one script, in which each is a function that runs when it is first imported. The page names
 * the one to start with. A module whose meaning this would change is refused.
 */
final class Bundle {
    private static final Pattern IMPORT =
            Pattern.compile("^import (?:(\\w+)|(\\{[^}]*})) from \"\\./([\\w/.-]+)\";", Pattern.MULTILINE);
    private static final Pattern EXPORT = Pattern.compile(
            "^export (?:default |(?=(?:const|class|(?:async )?function\\*?) ([\\w$]+)))", Pattern.MULTILINE);
    private static final Pattern OTHER_FORM =
            Pattern.compile("^(?:import|export|(?:const [^=\\n]+= )?await) .*", Pattern.MULTILINE);
    private static final Pattern COMMENT_LINES =
            Pattern.compile("^ *(?://.*|/\\*[^*]*\\*+(?:[^/*][^*]*\\*+)*/)\\n", Pattern.MULTILINE);

    private final UnaryOperator<String> sources;
    private final Map<String, String> functions = new LinkedHashMap<>();
    private final Set<String> importing = new LinkedHashSet<>();

    private Bundle(UnaryOperator<String> sources) {
        this.sources = sources;
    }

    /** The entries, and all that they import. */
    static String of(Collection<String> entries, UnaryOperator<String> sources) {
        Bundle bundle = new Bundle(sources);
        entries.stream().sorted().forEach(bundle::add);
        return "const $loaded = {};\nconst $import = (name) => ($loaded[name] ??= $modules[name]());\n"
                + "const $modules = {\n" + String.join("", bundle.functions.values()) + "};\n"
                + "$import(document.body.dataset.script);\n";
    }

    /** Of a script or a style sheet. A comment that shares its line with code stays. */
    static String withoutComments(String source) {
        return COMMENT_LINES.matcher(source).replaceAll("");
    }

    private void add(String name) {
        if (functions.containsKey(name)) {
            return;
        }
        if (!importing.add(name)) {
            throw new IllegalStateException(name + " imports itself, through " + importing);
        }
        String body = IMPORT.matcher(withoutComments(sources.apply(name))).replaceAll(found -> {
            add(found.group(3));
            String names = found.group(1) == null
                    ? found.group(2).replace(" as ", ": ")
                    : "{ $default: " + found.group(1) + " }";
            return Matcher.quoteReplacement("const " + names + " = $import(\"" + found.group(3) + "\");");
        });
        List<String> exported = new ArrayList<>();
        body = EXPORT.matcher(body).replaceAll(found -> {
            exported.add(requireNonNullElse(found.group(1), "$default"));
            return found.group(1) == null ? "const \\$default = " : "";
        });
        Matcher other = OTHER_FORM.matcher(body);
        if (other.find()) {
            throw new IllegalStateException(name + " has a line that cannot be bundled: " + other.group());
        }
        importing.remove(name);
        functions.put(name, '"' + name + "\"() {\n" + body + "\nreturn { " + String.join(", ", exported) + " };\n},\n");
    }
}
