package io.seckill.server.books;

import java.util.List;
import java.util.Set;

/** One sale's books at one instant: the state that a rule is asked about. */
public record SaleBook(BookedSale sale, int available, Line line, long nowMillis) {

    /** The waitlist, which may be too long to read whole. */
    public interface Line {
        /** The first orders after that place that ask for no more than these units. */
        List<BookedOrder> fitting(int afterPlace, int units, int most);

        /** Those of the orders' shoppers whom staff have banned or erased. */
        Set<Long> barred(List<BookedOrder> orders);

        /** Those of the orders' shoppers who have missed a turn in this sale before. */
        Set<Long> missedBefore(List<BookedOrder> orders);
    }
}
