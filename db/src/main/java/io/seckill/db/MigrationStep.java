package io.seckill.db;

import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * One statement of a migration, of a kind that can be resumed: it changes the definition of one {@code table}, or, with
 * no table, only rows.
 */
record MigrationStep(String sql, @Nullable String table) {
    private static final Pattern COMMENT_LINE = Pattern.compile("(?m)^\\s*--.*$");
    private static final Pattern END = Pattern.compile("(?m);[ \\t]*$");
    private static final Pattern QUOTED = Pattern.compile("'[^']*'");
    private static final Pattern ROWS = Pattern.compile("(INSERT|UPDATE|DELETE) .+");
    private static final List<Pattern> DEFINITIONS = List.of(
            Pattern.compile("CREATE TABLE (\\w+) \\((?!.*\\bSELECT\\b).+"),
            Pattern.compile("ALTER TABLE (\\w+) (?!.*\\bPARTITION\\b).+"),
            Pattern.compile("RENAME TABLE (\\w+) TO \\w+"),
            Pattern.compile("DROP TABLE (\\w+)"),
            Pattern.compile("(?:CREATE|CREATE UNIQUE|DROP) INDEX \\w+ ON (\\w+)( .+)?"));

    /** A second statement, or what an earlier one left in the connection, which a resumed run would not have. */
    private static final Pattern NOT_ALONE = Pattern.compile("(?i)[;@]|\\b(LAST_INSERT_ID|ROW_COUNT|FOUND_ROWS)\\b");

    static List<MigrationStep> split(String script) {
        return END.splitAsStream(COMMENT_LINE.matcher(script).replaceAll(""))
                .map(String::strip)
                .filter(sql -> !sql.isEmpty())
                .map(MigrationStep::of)
                .toList();
    }

    private static MigrationStep of(String sql) {
        String words = QUOTED.matcher(sql).replaceAll("?").replaceAll("\\s+", " ");
        if (!words.contains("'") && !NOT_ALONE.matcher(words).find()) {
            if (ROWS.matcher(words).matches()) {
                return new MigrationStep(sql, null);
            }
            for (Pattern form : DEFINITIONS) {
                Matcher definition = form.matcher(words);
                if (definition.matches()) {
                    return new MigrationStep(sql, definition.group(1));
                }
            }
        }
        throw new IllegalArgumentException("A migration could not be resumed at this statement: " + sql);
    }
}
