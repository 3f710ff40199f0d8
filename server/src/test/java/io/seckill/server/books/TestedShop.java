package io.seckill.server.books;

import io.seckill.server.books.BooksModel.ModelOrder;
import io.seckill.server.books.BooksModel.ModelPayment;
import io.seckill.server.books.BooksModel.ModelSale;
import java.util.List;

/** What a {@link History} is played on. A command that gives a boolean says whether it was accepted. */
interface TestedShop {
    /** The outcome is {@code new}, {@code repeat} or the code of a refusal. */
    record Bought(String outcome, String orderId) {}

    /** For each sale its stock and its available, held, paid and returned units; then the rest by order of arrival. An unclaimed hold is a "turn". */
    record State(int inProduct, List<List<Integer>> sales, List<String> orders, List<String> payments) {}

    /** A shop may try again until it has an expected outcome, since a refusal changes nothing. */
    Bought buy(ModelSale sale, int shopper, int quantity, boolean mayWait, long seenPriceMinor, String expected);

    /** For an open sale: whether the shopper gets a path. */
    boolean admits(ModelSale sale, int shopper, String code, boolean expected);

    /** Gives the sale the model's price, access and guests. */
    boolean correct(ModelSale sale);

    boolean cancel(ModelOrder order, boolean byShopper);

    void expire(ModelOrder order);

    /** Gives the payment's id. */
    String pay(ModelOrder order, long amountMinor);

    void refund(ModelOrder order, boolean restock);

    void refund(ModelPayment payment);

    /** Gives one minor unit back. */
    void refundPart(ModelPayment payment, boolean restock);

    boolean changeStock(ModelSale sale, int delta);

    boolean setPaused(ModelSale sale, boolean paused);

    /** Closes a draw's entries, or else the sale with its list. */
    void end(ModelSale sale);

    /** Gives the ids of the entries by rank. */
    List<String> draw(ModelSale sale);

    /** Brings a fair start's start, and gives the ids of its entries by rank. */
    List<String> start(ModelSale sale);

    boolean claim(ModelOrder order);

    /** Gives the id of the shopper's entry afterwards, or null for a refusal. */
    String changeEntry(ModelOrder entry, int quantity);

    void setBanned(int shopper, boolean banned);

    void erase(int shopper);

    void rebuildGate();

    /** As an import does. */
    void setUnsold(int units);

    void awaitState(State expected, String after);
}
