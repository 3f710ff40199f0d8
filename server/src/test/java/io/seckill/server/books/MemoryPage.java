package io.seckill.server.books;

import io.seckill.model.order.OrderStatus;
import io.seckill.model.sale.Allocation;
import io.seckill.model.sale.SaleAccess;
import io.seckill.server.books.BooksModel.ModelSale;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** One sale of a {@link MemoryShop}, whose orders and barred shoppers it reads. */
final class MemoryPage implements SaleBook.Line {
    final Allocation allocation;
    final Map<Account, Integer> units = new EnumMap<>(Account.class);
    final List<Integer> serials = new ArrayList<>();
    final int[] lapses = new int[History.SHOPPERS];
    Phase phase = Phase.LIVE;
    long priceMinor = BooksModel.PRICE_MINOR;
    SaleAccess access = SaleAccess.OPEN;
    final Set<Long> missed = new HashSet<>();
    FairStart fair;
    boolean paused;
    Long listEndsAt;
    int inGate;
    int lastPlace;

    private final List<BookedOrder> orders;
    private final Set<Long> banned;
    private final Set<Long> erased;

    MemoryPage(ModelSale sale, List<BookedOrder> orders, Set<Long> banned, Set<Long> erased) {
        this.orders = orders;
        this.banned = banned;
        this.erased = erased;
        allocation = sale.draw ? Allocation.DRAW : sale.fair ? Allocation.FAIR_START : Allocation.FIRST_COME;
        fair = sale.fair ? new FairStart(0, 90, FairStart.Stage.LOBBY) : null;
        listEndsAt = sale.draw || sale.fair || sale.hasWaitlist ? Long.valueOf(PlainSale.END) : null;
    }

    int count(Account account) {
        return units.getOrDefault(account, 0);
    }

    SaleBook book() {
        return new SaleBook(
                new PlainSale(phase, paused, allocation, listEndsAt, -count(Account.PRODUCT), priceMinor, access, fair),
                count(Account.AVAILABLE),
                this,
                MemoryShop.NOW);
    }

    Stream<BookedOrder> all() {
        return serials.stream().map(orders::get);
    }

    @Override
    public List<BookedOrder> fitting(int afterPlace, int room, int most) {
        return all().filter(order -> order.status() == OrderStatus.WAITLISTED
                        && order.place() > afterPlace
                        && order.quantity() <= room)
                .sorted(Comparator.comparingInt(BookedOrder::place))
                .limit(most)
                .toList();
    }

    @Override
    public Set<Long> missedBefore(List<BookedOrder> asked) {
        return missed;
    }

    @Override
    public Set<Long> barred(List<BookedOrder> asked) {
        return Stream.concat(banned.stream(), erased.stream()).collect(Collectors.toSet());
    }
}
