package io.seckill.server.books;

import static org.assertj.core.api.Assertions.assertThat;

import io.seckill.model.ErrorCode;
import io.seckill.model.Json;
import io.seckill.model.backup.LaterTransaction.State;
import io.seckill.model.order.OrderStatus;
import io.seckill.model.payment.OwedReason;
import io.seckill.model.payment.PaymentState;
import io.seckill.model.sale.SaleAccess;
import io.seckill.server.books.BooksModel.ModelOrder;
import io.seckill.server.books.BooksModel.ModelPayment;
import io.seckill.server.books.BooksModel.ModelSale;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.stream.Stream;

/** Asks the rules as the ledger does, and stores their effects in memory. An order's id is its index, and so is a payment's. */
final class MemoryShop implements TestedShop {
    static final long NOW = 1000;

    private final List<MemoryPage> pages;
    private final List<BookedOrder> orders = new ArrayList<>();
    private final List<BookedPayment> payments = new ArrayList<>();
    private final Map<Long, List<Integer>> paymentsOfOrders = new HashMap<>();
    private final int[] campaignUnits = new int[History.SHOPPERS];
    private final Set<Long> banned = new HashSet<>();
    private final Set<Long> erased = new HashSet<>();
    private int inProduct = BooksModel.PRODUCT_STOCK;

    MemoryShop(BooksModel model) {
        pages = model.sales.stream()
                .map(sale -> new MemoryPage(sale, orders, banned, erased))
                .toList();
        model.sales.forEach(sale -> changeStock(sale, sale.stock));
    }

    private boolean apply(MemoryPage page, Ruling ruling) {
        if (ruling instanceof Ruling.Granted(List<Effect> effects)) {
            apply(page, effects);
        }
        return ruling instanceof Ruling.Granted;
    }

    private void apply(MemoryPage page, List<Effect> effects) {
        for (Effect effect : effects) {
            switch (effect) {
                case Effect.Move move -> move(page, move.from(), move.to(), move.units());
                case Effect.Free free -> page.inGate += free.units();
                case Effect.Hold hold ->
                    hold.orders().forEach(order -> {
                        move(page, Account.AVAILABLE, Account.HELD, order.quantity());
                        replace(order, OrderStatus.HELD, true, order.place(), page.fair != null);
                    });
                case Effect.Claim claim ->
                    claim.orders().forEach(order -> replace(order, OrderStatus.HELD, true, order.place(), false));
                case Effect.Miss miss -> miss.orders().forEach(order -> page.missed.add(order.shopperId()));
                case Effect.AdvanceStart advance -> page.fair = new FairStart(0, 90, advance.stage());
                case Effect.Transition change ->
                    change.orders().forEach(order -> {
                        replace(order, change.to(), change.live(), order.place(), false);
                        campaignUnits[(int) order.shopperId()] -= change.live() ? 0 : order.quantity();
                        page.lapses[(int) order.shopperId()] += change.lapsed() ? 1 : 0;
                    });
                case Effect.Notice _, Effect.Renew _ -> {}
                case Effect.Advance advance -> page.phase = advance.phase();
                case Effect.OfPayment change -> settle(change.paymentId(), change.to());
            }
        }
    }

    private void move(MemoryPage page, Account from, Account to, int units) {
        page.units.merge(from, -units, Integer::sum);
        page.units.merge(to, units, Integer::sum);
        inProduct += from == Account.PRODUCT ? -units : to == Account.PRODUCT || to == Account.RETURNED ? units : 0;
    }

    /** As the ledger's guarded update, it fails if the order has moved on. */
    private BookedOrder replace(BookedOrder old, OrderStatus status, boolean live, int place, boolean unclaimed) {
        BookedOrder next = new BookedOrder(
                old.serial(), old.shopperId(), old.quantity(), status, live, place, old.ownPriceMinor(), unclaimed);
        assertThat(orders.set((int) old.serial(), next)).isEqualTo(old);
        return next;
    }

    private void settle(long id, PaymentState state) {
        BookedPayment old = payments.get((int) id);
        OwedReason reason = state == PaymentState.KEPT ? null : old.reason();
        payments.set(
                (int) id,
                new BookedPayment(
                        id, state, reason, old.amountMinor(), old.currency(), old.totalMinor(), old.leftMinor()));
    }

    private MemoryPage page(ModelOrder order) {
        return pages.get(order.sale.index);
    }

    private BookedOrder booked(ModelOrder order) {
        return orders.get(Integer.parseInt(order.id));
    }

    private List<BookedPayment> paymentsOf(ModelOrder order) {
        return paymentsOfOrders.get(booked(order).serial()).stream()
                .map(payments::get)
                .toList();
    }

    private Optional<BookedOrder> liveOrder(MemoryPage page, int shopper) {
        return page.all()
                .filter(order -> order.live() && order.shopperId() == shopper)
                .findFirst();
    }

    @Override
    public boolean admits(ModelSale sale, int shopper, String code, boolean expected) {
        return Eligibility.mayEnter(pages.get(sale.index).book().sale(), code, sale.guests.contains(shopper), NOW);
    }

    @Override
    public boolean correct(ModelSale sale) {
        MemoryPage page = pages.get(sale.index);
        page.priceMinor = sale.priceMinor;
        page.access = new SaleAccess(false, Stream.ofNullable(sale.code).toList(), sale.forGuests, null);
        return page.phase == Phase.LIVE;
    }

    @Override
    public Bought buy(
            ModelSale sale, int shopper, int quantity, boolean mayWait, long seenPriceMinor, String expected) {
        MemoryPage page = pages.get(sale.index);
        Optional<BookedOrder> live = liveOrder(page, shopper);
        if (live.isPresent()) {
            return new Bought("repeat", Long.toString(live.get().serial()));
        }
        return store(
                page,
                shopper,
                quantity,
                ask(page, shopper, 0, quantity, mayWait).atPrice(page.book().sale(), seenPriceMinor));
    }

    private Eligibility.Answer ask(MemoryPage page, int shopper, int unitsGivenUp, int quantity, boolean mayWait) {
        return Eligibility.toBuy(
                page.book().sale(),
                page.inGate,
                !page.fitting(0, Integer.MAX_VALUE, 1).isEmpty(),
                new Eligibility.Limits(null, BooksModel.CAMPAIGN_LIMIT, false),
                new Eligibility.Standing(page.lapses[shopper], 0, campaignUnits[shopper] - unitsGivenUp),
                quantity,
                mayWait,
                NOW);
    }

    private Bought store(MemoryPage page, int shopper, int quantity, Eligibility.Answer answer) {
        return switch (answer) {
            case Eligibility.Answer.No(ErrorCode code) -> new Bought(Json.name(code), null);
            case Eligibility.Answer.Yes(OrderStatus status) -> {
                if (status == OrderStatus.HELD) {
                    page.inGate -= quantity;
                    move(page, Account.AVAILABLE, Account.HELD, quantity);
                }
                campaignUnits[shopper] += quantity;
                page.serials.add(orders.size());
                int place = status == OrderStatus.WAITLISTED ? ++page.lastPlace : 0;
                orders.add(new BookedOrder(
                        orders.size(),
                        shopper,
                        quantity,
                        status,
                        true,
                        place,
                        page.book().sale().ownPriceOf(page.priceMinor),
                        false));
                yield new Bought("new", Integer.toString(orders.size() - 1));
            }
        };
    }

    @Override
    public boolean cancel(ModelOrder order, boolean byShopper) {
        return apply(page(order), Exits.cancel(page(order).book(), booked(order), byShopper));
    }

    @Override
    public void expire(ModelOrder order) {
        apply(page(order), Exits.expire(page(order).book(), List.of(booked(order))));
    }

    @Override
    public String pay(ModelOrder order, long amountMinor) {
        int id = payments.size();
        paymentsOfOrders
                .computeIfAbsent(booked(order).serial(), _ -> new ArrayList<>())
                .add(id);
        Money.Takings takings = new Money.Takings(page(order).book().sale());
        OwedReason reason = takings.take(booked(order), amountMinor, "EUR");
        PaymentState state = reason == null ? PaymentState.KEPT : PaymentState.OWED;
        payments.add(new BookedPayment(id, state, reason, amountMinor, "EUR", amountMinor, amountMinor));
        apply(page(order), takings.effects());
        return Integer.toString(id);
    }

    @Override
    public void refund(ModelOrder order, boolean restock) {
        apply(page(order), Money.refundOrder(page(order).book(), booked(order), paymentsOf(order), restock));
    }

    @Override
    public void refund(ModelPayment payment) {
        ModelOrder order = payment.order;
        BookedPayment refunded = payments.get(Integer.parseInt(payment.id));
        apply(page(order), Money.refundPayment(page(order).book(), booked(order), paymentsOf(order), refunded, false));
    }

    @Override
    public void refundPart(ModelPayment payment, boolean restock) {
        ModelOrder order = payment.order;
        BookedPayment old = payments.get(Integer.parseInt(payment.id));
        apply(page(order), Money.refund(page(order).book(), booked(order), paymentsOf(order), old, 1, restock));
        payments.replaceAll(each -> each.id() == old.id()
                ? new BookedPayment(
                        each.id(),
                        each.state(),
                        each.reason(),
                        each.amountMinor(),
                        each.currency(),
                        each.totalMinor(),
                        each.leftMinor() - 1)
                : each);
    }

    @Override
    public boolean changeStock(ModelSale sale, int delta) {
        MemoryPage page = pages.get(sale.index);
        if (Supply.whyFixed(page.book().sale(), delta, NOW) != null || delta > inProduct) {
            return false;
        }
        boolean done = apply(
                page,
                delta > 0
                        ? new Ruling.Granted(Supply.add(page.book(), delta, null))
                        : Supply.remove(page.book(), -delta, "removal"));
        page.inGate += done ? Math.min(0, delta) : 0;
        return done;
    }

    @Override
    public boolean setPaused(ModelSale sale, boolean paused) {
        MemoryPage page = pages.get(sale.index);
        if (Supply.whyNotRunning(page.book().sale(), NOW) != null) {
            return false;
        }
        serveWaitlist(page, !paused);
        page.paused = paused;
        return true;
    }

    private void serveWaitlist(MemoryPage page, boolean resuming) {
        int units = page.phase == Phase.LIVE ? Turns.wanted(page.book(), resuming) : 0;
        if (units > 0) {
            page.inGate -= units;
            apply(page, Turns.reclaim(page.book(), units, "reclaim"));
        }
    }

    @Override
    public void end(ModelSale sale) {
        MemoryPage page = pages.get(sale.index);
        if (sale.hasWaitlist || sale.fair || page.phase == Phase.WAITLIST) {
            page.listEndsAt = NOW;
        }
        if (page.phase == Phase.LIVE) {
            page.phase = Phase.CLOSING;
            apply(page, Supply.afterGate(page.book()));
        }
        if (sale.fair && page.phase == Phase.DRAWING) {
            start(sale);
        }
        while (page.phase == Phase.WAITLIST) {
            apply(page, Exits.closeList(page.book()));
        }
    }

    @Override
    public List<String> draw(ModelSale sale) {
        MemoryPage page = pages.get(sale.index);
        List<BookedOrder> entries = new ArrayList<>(page.all()
                .filter(order -> order.status() == OrderStatus.ENTERED)
                .toList());
        Collections.shuffle(entries, new Random(orders.size()));
        List<BookedOrder> winners = new ArrayList<>();
        int left = page.count(Account.AVAILABLE);
        for (BookedOrder entry : entries) {
            BookedOrder ranked = replace(entry, OrderStatus.WAITLISTED, true, ++page.lastPlace, false);
            if (entry.quantity() <= left) {
                left -= entry.quantity();
                winners.add(ranked);
            }
        }
        apply(page, Turns.award(page.book(), winners));
        apply(page, Turns.afterDraw(page.book()));
        return entries.stream().map(entry -> Long.toString(entry.serial())).toList();
    }

    @Override
    public List<String> start(ModelSale sale) {
        apply(pages.get(sale.index), List.of(new Effect.AdvanceStart(FairStart.Stage.SEALED)));
        return draw(sale);
    }

    @Override
    public boolean claim(ModelOrder order) {
        apply(page(order), Turns.claim(List.of(booked(order))));
        return Set.of(OrderStatus.HELD, OrderStatus.PAID).contains(booked(order).status());
    }

    @Override
    public String changeEntry(ModelOrder entry, int quantity) {
        MemoryPage page = page(entry);
        if (quantity == entry.quantity && !page.paused) {
            return entry.id;
        }
        Eligibility.Answer answer = ask(page, entry.shopper, entry.quantity, quantity, false);
        if (answer instanceof Eligibility.Answer.Yes) {
            apply(page, Exits.replace(page.book(), booked(entry)));
        }
        return store(page, entry.shopper, quantity, answer).orderId();
    }

    @Override
    public void setBanned(int shopper, boolean isBanned) {
        banned.remove((long) shopper);
        if (isBanned) {
            banned.add((long) shopper);
        }
    }

    @Override
    public void erase(int shopper) {
        erased.add((long) shopper);
        pages.forEach(page ->
                liveOrder(page, shopper).ifPresent(order -> apply(page, Exits.cancel(page.book(), order, false))));
    }

    /** A rebuild would change nothing. */
    @Override
    public void rebuildGate() {
        pages.stream()
                .filter(page -> page.phase == Phase.LIVE)
                .forEach(page -> assertThat(page.inGate).isEqualTo(page.count(Account.AVAILABLE)));
    }

    @Override
    public void setUnsold(int units) {
        inProduct = units
                - pages.stream()
                        .mapToInt(page -> page.count(Account.AVAILABLE) + page.count(Account.HELD))
                        .sum();
    }

    @Override
    public void awaitState(State expected, String after) {
        pages.forEach(page -> serveWaitlist(page, false));
        State state = new State(
                inProduct,
                pages.stream()
                        .map(page -> List.of(
                                -page.count(Account.PRODUCT),
                                page.count(Account.AVAILABLE),
                                page.count(Account.HELD),
                                page.count(Account.PAID),
                                page.count(Account.RETURNED)))
                        .toList(),
                orders.stream()
                        .map(order -> order.unclaimed() ? "turn" : Json.name(order.status()))
                        .toList(),
                payments.stream().map(payment -> Json.name(payment.state())).toList());
        assertThat(state).as(after).isEqualTo(expected);
    }
}
