package io.seckill.server.platform;

import io.seckill.model.Json;
import io.vertx.core.buffer.Buffer;
import io.vertx.sqlclient.Tuple;
import java.util.HexFormat;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * SQL with its arguments. Numbers, constants, hashes and plain words are written into it, and only other text and bytes stay
 * parameters. Most statements then need no preparing, which saves a round trip each and keeps clear of the server's limit on
 * prepared statements.
 */
record Statement(String text, Tuple texts) {
    private static final int MAX_SPELLED_BYTES = 32;

    /** Text that needs no escaping in any mode or character set. */
    private static final Pattern PLAIN = Pattern.compile("[\\w@.,:+ \n-]*");

    static Statement of(String statement, @Nullable Object[] arguments) {
        Tuple texts = Tuple.tuple();
        if (arguments.length == 0) {
            return new Statement(statement, texts);
        }
        StringBuilder spelled = new StringBuilder(statement.length() + 16 * arguments.length);
        int from = 0;
        for (Object argument : arguments) {
            int mark = statement.indexOf('?', from);
            spelled.append(statement, from, mark);
            from = mark + 1;
            switch (argument) {
                case null -> spelled.append("NULL");
                case Long _, Integer _, Double _, Boolean _ -> spelled.append(argument);
                case Enum<?> constant ->
                    spelled.append('\'').append(Json.name(constant)).append('\'');
                case byte[] hash
                when hash.length <= MAX_SPELLED_BYTES ->
                    spelled.append("x'").append(HexFormat.of().formatHex(hash)).append('\'');
                case String word
                when PLAIN.matcher(word).matches() ->
                    spelled.append('\'').append(word).append('\'');
                default -> {
                    texts.addValue(argument instanceof byte[] bytes ? Buffer.buffer(bytes) : (String) argument);
                    spelled.append('?');
                }
            }
        }
        return new Statement(spelled.append(statement, from, statement.length()).toString(), texts);
    }

    boolean needsPreparing() {
        return texts.size() > 0;
    }
}
