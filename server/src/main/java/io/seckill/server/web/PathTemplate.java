package io.seckill.server.web;

import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A route's path, as the text between its {@code {parameters}}, each of which is one whole segment. */
record PathTemplate(List<String> literals, List<String> parameters) {
    private static final Pattern PARAMETER = Pattern.compile("\\{(\\w+)}");

    static PathTemplate of(String path) {
        return new PathTemplate(
                List.of(PARAMETER.split(path, -1)),
                PARAMETER.matcher(path).results().map(found -> found.group(1)).toList());
    }

    /** It captures nothing, since the router would then decode the parameters and the query of every request. */
    String regex() {
        return literals.stream().map(Pattern::quote).collect(Collectors.joining("[^/]++"));
    }

    /** The parameters' values as they were sent; null if the path does not fit. */
    String @Nullable [] read(String path) {
        if (!path.startsWith(literals.getFirst())) {
            return null;
        }
        String[] values = new String[parameters.size()];
        int at = literals.getFirst().length();
        for (int i = 0; i < values.length; i++) {
            int slash = path.indexOf('/', at);
            int end = slash < 0 ? path.length() : slash;
            if (end == at || !path.startsWith(literals.get(i + 1), end)) {
                return null;
            }
            values[i] = path.substring(at, end);
            at = end + literals.get(i + 1).length();
        }
        return at == path.length() ? values : null;
    }
}
