package io.seckill.server.books;

import static java.util.Objects.requireNonNull;

import io.seckill.model.ErrorCode;
import io.seckill.model.order.OrderStatus;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Gives units to those who wait, in a draw or on a waitlist. A barred shopper is passed over, and their order cancelled. */
public final class Turns {
    static final int PAGE = 5000;

    private final SaleBook book;
    private final List<Effect> effects = new ArrayList<>();
    private int left;

    private Turns(SaleBook book, int units) {
        this.book = book;
        left = units;
    }

    /** For some of a draw's or a lobby's winners, by rank. What a barred one won goes down the list when it opens. */
    public static List<Effect> award(SaleBook book, List<BookedOrder> winners) {
        Turns turns = new Turns(book, book.available());
        if (book.sale().isFairStart() && !lobbyIsServed(book)) {
            return List.of();
        }
        turns.give(winners);
        return turns.takenFromGate();
    }

    /** For a draw or a lobby in which every entry has its rank. */
    public static List<Effect> afterDraw(SaleBook book) {
        List<Effect> effects = new ArrayList<>();
        if (book.sale().isFairStart()) {
            effects.add(new Effect.AdvanceStart(FairStart.Stage.SERVING));
        }
        if (book.sale().pastGate()) {
            effects.addAll(openList(book));
        } else if (lobbyIsServed(book)) {
            effects.addAll(new Turns(book, book.available()).serve().takenFromGate());
        }
        return effects;
    }

    /** For turns whose time is not up. One that has been claimed before keeps its payment window. */
    public static List<Effect> claim(List<BookedOrder> orders) {
        List<BookedOrder> open = orders.stream().filter(BookedOrder::unclaimed).toList();
        return open.isEmpty() ? List.of() : List.of(new Effect.Claim(open));
    }

    /** The turns among these orders get their whole time again. */
    public static List<Effect> renew(BookedSale sale, List<BookedOrder> orders, long nowMillis) {
        List<BookedOrder> open = orders.stream().filter(BookedOrder::unclaimed).toList();
        return open.isEmpty()
                ? List.of()
                : List.of(new Effect.Renew(open, requireNonNull(Deadlines.ofNewTurn(sale, nowMillis))));
    }

    /** A paused lobby is drawn on time, and its winners wait at the head of the line. */
    private static boolean lobbyIsServed(SaleBook book) {
        return book.nowMillis() < requireNonNull(book.sale().waitlistEndsAt())
                && book.sale().whyShut(book.nowMillis()) != ErrorCode.PAUSED;
    }

    /** The gate sells nothing while it keeps its units for a lobby, so the books can take them without asking. */
    private List<Effect> takenFromGate() {
        if (!book.sale().pastGate()) {
            effects.add(new Effect.Free(left - book.available()));
        }
        return effects;
    }

    /**
     * The units that the list would take of those in the gate. They get there past it when they come back in ones, during
     * a pause, or just before a shopper's joining is stored.
     */
    public static int wanted(SaleBook book, boolean resuming) {
        boolean served = resuming
                ? Eligibility.listIsOpen(book.sale(), book.nowMillis())
                : Eligibility.turnsAreGiven(book.sale(), book.nowMillis());
        return served ? book.available() - new Turns(book, book.available()).serve().left : 0;
    }

    /** Units that have just become available go to the list first, and to the gate if the list does not take them. */
    static List<Effect> offer(SaleBook book, int freed) {
        return offer(book, freed, book.available() + freed, Eligibility.turnsAreGiven(book.sale(), book.nowMillis()));
    }

    /** Units that the gate has set aside for the list. A resumption asks for them while the pause still keeps the public out. */
    public static List<Effect> reclaim(SaleBook book, int units, String operation) {
        List<Effect> effects = new ArrayList<>();
        effects.add(new Effect.Move(Account.AVAILABLE, Account.AVAILABLE, units, operation));
        effects.addAll(offer(book, units, book.available(), Eligibility.listIsOpen(book.sale(), book.nowMillis())));
        return effects;
    }

    /** For a sale whose gate has been shut and drained, and which has been drawn if it is a draw. */
    public static List<Effect> openList(SaleBook book) {
        Turns turns = new Turns(book, book.available());
        turns.effects.add(new Effect.Advance(Phase.WAITLIST));
        if (book.nowMillis() < requireNonNull(book.sale().waitlistEndsAt())) {
            turns.serve();
        }
        return turns.effects;
    }

    private static List<Effect> offer(SaleBook book, int outsideGate, int available, boolean toList) {
        boolean pastGate = book.sale().pastGate();
        Turns turns = new Turns(book, pastGate ? available : outsideGate);
        if (toList) {
            turns.serve();
        }
        if (!pastGate) {
            turns.effects.add(new Effect.Free(turns.left));
        }
        return turns.effects;
    }

    private Turns serve() {
        int after = 0;
        while (left > 0) {
            List<BookedOrder> next = book.line().fitting(after, left, Math.min(left, PAGE));
            if (next.isEmpty()) {
                break;
            }
            give(next);
            after = next.getLast().place();
        }
        return this;
    }

    /** An order too large for what is left keeps its place. */
    private void give(List<BookedOrder> orders) {
        Set<Long> barred = orders.isEmpty() ? Set.of() : book.line().barred(orders);
        List<BookedOrder> served = new ArrayList<>();
        List<BookedOrder> passedOver = new ArrayList<>();
        for (BookedOrder order : orders) {
            if (order.quantity() <= left && barred.contains(order.shopperId())) {
                passedOver.add(order);
            } else if (order.quantity() <= left) {
                left -= order.quantity();
                served.add(order);
            }
        }
        if (!passedOver.isEmpty()) {
            effects.addAll(Exits.end(book, passedOver, OrderStatus.CANCELLED, false));
        }
        if (!served.isEmpty()) {
            effects.add(new Effect.Hold(served));
        }
    }
}
