package io.seckill.server.stock;

import static java.util.Objects.requireNonNullElse;

import io.seckill.model.ErrorCode;
import io.seckill.model.order.OrderStatus;
import io.seckill.server.books.FairStart;
import io.seckill.server.books.Phase;
import io.seckill.server.ledger.Change;
import io.seckill.server.ledger.Entry;
import io.seckill.server.ledger.GateRow;
import io.seckill.server.ledger.OrderId;
import io.seckill.server.ledger.SaleRow;
import io.vertx.redis.client.Response;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.Iterator;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The gate's wire format, in both directions: changes and attempts on their way in; entries, markers and verdicts on their
 * way out. Redis, RabbitMQ and {@code gate_changes} keep these texts across an upgrade, so none may change its meaning.
 */
public final class GateCodec {
    /** In a ticket, this bit asks for the waitlist if need be; in an entry, it marks an order that took no units. */
    private static final int WAITS = 0x80;

    private static final int TICKET_DIGITS = 7;

    /** The letters of markers, from a. */
    private static final List<OrderStatus> BY_LETTER = List.of(
            OrderStatus.QUEUED,
            OrderStatus.HELD,
            OrderStatus.PAID,
            OrderStatus.REFUNDED,
            OrderStatus.CANCELLED,
            OrderStatus.EXPIRED,
            OrderStatus.REJECTED,
            OrderStatus.ENTERED,
            OrderStatus.WAITLISTED);

    private static final Pattern SALE_IN_LINE =
            Pattern.compile("^(?:hold|had|mark|drop|lapse) (\\w+)", Pattern.MULTILINE);

    private GateCodec() {}

    static String id(long id) {
        return Long.toHexString(id);
    }

    static long id(String text) {
        return Long.parseLong(text, 16);
    }

    public static String lines(List<Change> changes) {
        return changes.stream().map(GateCodec::line).collect(Collectors.joining("\n"));
    }

    private static String line(Change change) {
        return switch (change) {
            case Change.Limits(GateRow gate) ->
                "limits " + requireNonNullElse(gate.slotLimit(), 0) + " " + requireNonNullElse(gate.campaignLimit(), 0)
                        + (gate.limits().sizes() ? " sizes" : "");
            case Change.Terms(SaleRow sale) ->
                "terms " + id(sale.id()) + " " + state(sale) + " " + sale.startsAt() + " " + sale.endsAt() + " "
                        + sale.maxQuantity() + " " + sale.maxLapsedHolds() + price(" @", sale, sale.priceMinor());
            case Change.Add(long saleId, int units) -> "add " + id(saleId) + " " + units;
            case Change.Hold(OrderId order, long shopperId, int quantity, OrderStatus status, Long key) ->
                "hold " + order(order, shopperId) + HexFormat.of().toHexDigits((byte) quantity) + letter(status)
                        + key(key);
            case Change.Had(OrderId order, long shopperId, Long key) -> "had " + order(order, shopperId) + key(key);
            case Change.Mark(OrderId order, long shopperId, OrderStatus status) ->
                "mark " + order(order, shopperId) + " " + letter(status);
            case Change.Drop(OrderId order, long shopperId) -> "drop " + order(order, shopperId);
            case Change.Lapse(long saleId, long shopperId) -> "lapse " + id(saleId) + " " + id(shopperId);
            case Change.Nothing() -> "nothing";
        };
    }

    private static String state(SaleRow sale) {
        FairStart fair = sale.fairStart();
        if (sale.phase() != Phase.LIVE || sale.paused() || fair == null) {
            return sale.phase() != Phase.LIVE ? "ended" : sale.paused() ? "paused" : sale.isDraw() ? "draw" : "live";
        }
        return switch (fair.stage()) {
            case LOBBY -> "lobby:" + fair.lobbyOpensAt();
            case SEALING, SEALED -> "sealed";
            case SERVING -> "line";
        };
    }

    private static String order(OrderId order, long shopperId) {
        return id(order.saleId()) + " " + id(shopperId) + " " + HexFormat.of().toHexDigits(order.serial());
    }

    private static String key(@Nullable Long key) {
        return key == null ? "" : "#" + id(key);
    }

    /** A sale's first price is never written, so a sale whose price stands pays nothing for corrections. */
    private static String price(String sign, SaleRow sale, long priceMinor) {
        return priceMinor == sale.firstPriceMinor() ? "" : sign + priceMinor;
    }

    /** From a ticket or a marker, which may end with {@code #key} and then {@code @price}. */
    private static @Nullable Long keyIn(String text) {
        int key = text.indexOf('#');
        int price = text.indexOf('@');
        return key < 0 ? null : Long.parseLong(text, key + 1, price < 0 ? text.length() : price, 16);
    }

    private static @Nullable Long priceIn(String text) {
        int price = text.indexOf('@');
        return price < 0 ? null : Long.parseLong(text, price + 1, text.length(), 10);
    }

    private static char letter(OrderStatus status) {
        return (char) ('a' + BY_LETTER.indexOf(status));
    }

    /** The sales whose own keys these lines touch. */
    static Stream<Long> salesIn(String lines) {
        return SALE_IN_LINE.matcher(lines).results().map(line -> id(line.group(1)));
    }

    /** What the gate is told of an attempt: the tail of its order's serial and the quantity, in seven hex digits, its key and its price. */
    static String ticket(int tail, Attempt attempt) {
        int asked = (attempt.mayWait() ? WAITS : 0) | Math.min(attempt.quantity(), WAITS - 1);
        String ticket = Integer.toHexString(0x10000000 | (tail << 8) | asked).substring(1);
        Long seen = attempt.seenPriceMinor();
        if (seen == null) {
            return ticket.concat(key(attempt.key()));
        }
        return ticket + key(attempt.key()) + "=" + price("@", attempt.sale(), seen);
    }

    /**
     * The verdicts on one sale's attempts, from a letter for each, the winners' common serial and the repeats' markers.
     * The tails are those of their tickets.
     */
    static List<Verdict> verdicts(long saleId, int[] tails, Response reply) {
        String letters = reply.get(0).toString();
        long serial = Long.parseLong(reply.get(1) + "00000", 16);
        Iterator<Response> repeats = reply.get(3).iterator();
        List<Verdict> verdicts = new ArrayList<>(tails.length);
        for (int i = 0; i < tails.length; i++) {
            OrderId id = new OrderId(saleId, serial | tails[i]);
            verdicts.add(
                    switch (letters.charAt(i)) {
                        case 'w' -> new Verdict.Won(id, OrderStatus.QUEUED);
                        case 'd' -> new Verdict.Won(id, OrderStatus.ENTERED);
                        case 'j' -> new Verdict.Won(id, OrderStatus.WAITLISTED);
                        case 'r' -> repeat(marker(saleId, repeats.next().toString()));
                        case 'g' -> new Verdict.Ended();
                        case 'c' -> new Verdict.Refused(ErrorCode.PRICE_CHANGED);
                        case 's' -> new Verdict.Refused(ErrorCode.SOLD_OUT);
                        case 'n' -> new Verdict.Refused(ErrorCode.NOT_ENOUGH_STOCK);
                        case 'l' -> new Verdict.Refused(ErrorCode.LIMIT_REACHED);
                        case 'o' -> new Verdict.Refused(ErrorCode.NOT_OPEN);
                        case 'p' -> new Verdict.Refused(ErrorCode.PAUSED);
                        case 'z' -> new Verdict.Refused(ErrorCode.WRONG_STATE);
                        case 'e' -> new Verdict.Refused(ErrorCode.ENDED);
                        case 'b' -> new Verdict.Refused(ErrorCode.OVERLOADED);
                        default -> new Verdict.Refused(ErrorCode.UNAVAILABLE);
                    });
        }
        return verdicts;
    }

    private static Verdict repeat(Marker marker) {
        return new Verdict.Repeat(marker.id(), marker.status());
    }

    static Marker marker(long saleId, String text) {
        return new Marker(
                new OrderId(saleId, Long.parseLong(text, 0, 16, 16)),
                Integer.parseInt(text, 16, 18, 16) & (WAITS - 1),
                BY_LETTER.get(text.charAt(18) - 'a'),
                priceIn(text));
    }

    /**
     * {@code gate sale epoch number at}, then {@code W operation units}; or {@code R}, in a lobby {@code E}, and pairs of shopper
     * and ticket; or {@code X}, one such pair, and the sale and serial of the entry that it replaces.
     */
    public static Entry entry(String text) {
        String[] words = text.split(" ");
        if (words.length < 8 || (words[5].equals("X") && words.length != 10) || words.length % 2 != 0) {
            throw new IllegalArgumentException("Not an outbox entry");
        }
        long saleId = id(words[1]);
        int epoch = Integer.parseInt(words[2]);
        int number = Integer.parseInt(words[3]);
        Entry.Withdrawal withdrawal = words[5].equals("W") ? withdrawal(words[6], Integer.parseInt(words[7])) : null;
        List<Entry.Reservation> reservations = new ArrayList<>(words.length / 2);
        OrderId replaced =
                words[5].equals("X") ? new OrderId(id(words[words.length - 2]), id(words[words.length - 1])) : null;
        for (int i = 6; withdrawal == null && i < words.length - (replaced == null ? 0 : 2); i += 2) {
            if (words[i + 1].length() < TICKET_DIGITS) {
                throw new IllegalArgumentException("Not a ticket");
            }
            int ticket = Integer.parseInt(words[i + 1], 0, TICKET_DIGITS, 16);
            reservations.add(new Entry.Reservation(
                    OrderId.of(saleId, epoch, number, ticket >>> 8),
                    id(words[i]),
                    ticket & (WAITS - 1),
                    (ticket & WAITS) != 0,
                    keyIn(words[i + 1]),
                    priceIn(words[i + 1])));
        }
        return new Entry(
                id(words[0]),
                saleId,
                epoch,
                number,
                Long.parseLong(words[4]),
                reservations,
                withdrawal,
                replaced != null || words[5].equals("E"),
                replaced);
    }

    private static Entry.Withdrawal withdrawal(String operation, int units) {
        if (!operation.matches("[\\w-]{1,64}") || units <= 0) {
            throw new IllegalArgumentException("Not a withdrawal");
        }
        return new Entry.Withdrawal(operation, units);
    }

    /** An entry's gate, as it is written, without reading the rest. */
    public static String gateOf(String entry) {
        return entry.substring(0, entry.indexOf(' '));
    }

    /** The {@link Entry#start} of an entry, without reading its orders. */
    public static OrderId startOf(String entry) {
        String[] words = entry.split(" ", 5);
        return OrderId.of(id(words[1]), Integer.parseInt(words[2]), Integer.parseInt(words[3]), 0);
    }

    /** The gate's winners, sorted, from a piece of its list that ends with a space. */
    static long[] winners(String text) {
        return Arrays.stream(text.split(" ")).mapToLong(GateCodec::id).sorted().toArray();
    }
}
