package io.seckill.server.books;

import static org.assertj.core.api.Assertions.assertThat;

import io.seckill.server.fixture.Slow;
import io.seckill.server.fixture.TestNode;
import java.util.stream.LongStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The same histories as the rules get, through HTTP, the gate and the ledger. */
@Slow
class BooksPropertyTest {

    static LongStream seeds() {
        return History.seeds(2);
    }

    @ParameterizedTest(name = "seed {0}")
    @MethodSource("seeds")
    void theBooksAgreeWithTheModel(long seed) {
        BooksModel model = History.play(seed, opened -> new HttpShop(TestNode.shared(), opened));

        assertThat(model.orders).isNotEmpty();
    }
}
