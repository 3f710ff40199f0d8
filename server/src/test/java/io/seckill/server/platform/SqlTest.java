package io.seckill.server.platform;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.seckill.model.Ids;
import io.seckill.server.fixture.TestNode;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

class SqlTest {
    private static final String ALPHABET = "aZ09_@.,:+- \n\r\t'\"\\?;%#/*`\u00e9\u79d2";

    private final Database database = TestNode.shared().database();

    /** A topic that no node reloads serves as a row of the test's own. */
    private final String topic = "test" + Long.toHexString(Ids.next());

    private long stored() {
        return database.call(sql -> sql.number("SELECT revision FROM revisions WHERE topic = ?", topic));
    }

    @Test
    void anyTextComesBackAsItWasGivenWhetherOrNotItIsWrittenIntoTheStatement() {
        Random random = new Random(1);
        database.write(sql -> {
            for (int i = 0; i < 500; i++) {
                String text = random.ints(random.nextInt(5), 0, ALPHABET.length())
                        .mapToObj(at -> ALPHABET.substring(at, at + 1))
                        .collect(Collectors.joining());
                assertThat(sql.list("SELECT ?, ?", row -> row.getString(1) + row.getLong(2), text, 7))
                        .containsExactly(text + 7);
            }
        });
    }

    @Test
    void aStatementSeesTheDeferredOnesBeforeItAndGivesItsOwnCount() {
        database.write(sql -> {
            sql.defer("INSERT INTO revisions VALUES (?, 1)", topic);
            assertThat(sql.update("UPDATE revisions SET revision = 9 WHERE topic = ? AND revision = 0", topic))
                    .isZero();
            sql.defer("UPDATE revisions SET revision = revision + 1 WHERE topic = ?", topic);
            assertThat(sql.number("SELECT revision FROM revisions WHERE topic IN (?, ?)", topic, "isn't plain"))
                    .isEqualTo(2);
            sql.defer("UPDATE revisions SET revision = revision + 1 WHERE topic = ?", topic);
        });

        assertThat(stored()).isEqualTo(3);
    }

    @Test
    void queriesThatGoTogetherEachGetTheirOwnRows() {
        List<String> read = new ArrayList<>();
        database.write(sql -> {
            sql.defer("INSERT INTO revisions VALUES (?, 7)", topic);
            sql.together(List.of(
                    new Sql.Query("SELECT 1 AS a UNION ALL SELECT 2", row -> read.add("first " + row.getLong("a"))),
                    new Sql.Query("SELECT 3 FROM revisions WHERE FALSE", _ -> read.add("second")),
                    new Sql.Query(
                            "SELECT topic, revision AS a FROM revisions WHERE topic = '" + topic + "'",
                            row -> read.add("third " + row.getLong("a")))));
        });

        assertThat(read).containsExactly("first 1", "first 2", "third 7");
    }

    @Test
    void aDeferredStatementThatFailsLeavesNothingCommitted() {
        assertThatThrownBy(() -> database.write(sql -> {
                    sql.update("INSERT INTO revisions VALUES (?, 1)", topic);
                    sql.defer("INSERT INTO revisions VALUES (?, 2)", topic);
                }))
                .isInstanceOfSatisfying(
                        SqlFault.class, fault -> assertThat(fault.isDuplicate()).isTrue());

        assertThat(stored()).isZero();
    }

    @Test
    void aDeferredStatementThatMatchesTooFewRowsLeavesNothingCommitted() {
        assertThatThrownBy(() -> database.write(sql -> {
                    sql.deferExpecting(1, "INSERT INTO revisions VALUES (?, 1)", topic);
                    sql.deferExpecting(1, "UPDATE revisions SET revision = 3 WHERE topic = ? AND revision = 2", topic);
                }))
                .isInstanceOfSatisfying(
                        SqlFault.class, fault -> assertThat(fault.isMismatch()).isTrue());

        assertThat(stored()).isZero();
    }

    @Test
    void anExpectationCountsRowsThatStayAsTheyWereWhereverItsRoundTripEnds() {
        database.write(sql -> {
            sql.deferExpecting(1, "INSERT INTO revisions VALUES (?, LENGTH(?))", topic, "isn't plain");
            for (int i = 0; i < 40; i++) {
                sql.deferExpecting(1, "UPDATE revisions SET revision = 3 WHERE topic = ?", topic);
            }
        });

        assertThat(stored()).isEqualTo(3);
    }

    @Test
    void aFirstStatementThatIsPreparedIsInsideTheTransactionToo() {
        assertThatThrownBy(() -> database.write(sql -> {
                    sql.update("INSERT INTO revisions VALUES (?, LENGTH(?))", topic, "isn't plain");
                    throw new IllegalStateException("undo");
                }))
                .hasMessage("undo");

        assertThat(stored()).isZero();
    }
}
