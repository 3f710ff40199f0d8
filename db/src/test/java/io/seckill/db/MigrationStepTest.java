package io.seckill.db;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MigrationStepTest {
    @Test
    void aStatementEndsWithTheSemicolonThatEndsALine() {
        assertThat(MigrationStep.split("""
                -- A shop's notes;
                CREATE TABLE notes (
                    -- Not a statement;
                    body TEXT);

                INSERT INTO notes VALUES ('it''s; @ -- all text');\r
                DROP INDEX notes_body ON notes
                """))
                .containsExactly(
                        new MigrationStep("CREATE TABLE notes (\n\n    body TEXT)", "notes"),
                        new MigrationStep("INSERT INTO notes VALUES ('it''s; @ -- all text')", null),
                        new MigrationStep("DROP INDEX notes_body ON notes", "notes"));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SET foreign_key_checks = 0",
                "START TRANSACTION",
                "TRUNCATE TABLE notes",
                "CREATE TEMPORARY TABLE notes (id INT)",
                "CREATE TABLE notes (id INT) SELECT id FROM sales",
                "CREATE VIEW notes AS SELECT 1",
                "ALTER TABLE notes EXCHANGE PARTITION early WITH TABLE drafts",
                "DROP TABLE notes, drafts",
                "RENAME TABLE notes TO old, drafts TO notes",
                "UPDATE notes SET id = @next",
                "INSERT INTO notes VALUES (last_insert_id())",
                "DELETE FROM notes; DROP TABLE notes",
                "INSERT INTO notes VALUES ('cut;\nin two')"
            })
    void whatCouldNotBeResumedIsRefused(String sql) {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> MigrationStep.split(sql + ";\n"))
                .withMessageContaining("could not be resumed");
    }
}
