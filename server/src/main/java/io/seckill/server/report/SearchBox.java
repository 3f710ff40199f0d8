package io.seckill.server.report;

import io.seckill.model.Ids;
import io.seckill.model.Pasted;
import io.seckill.model.account.EmailAddress;
import io.seckill.server.auth.Phones;
import io.seckill.server.ledger.OrderId;
import io.seckill.server.platform.Database;
import io.seckill.server.platform.Refusal;
import io.seckill.server.platform.Row;
import io.seckill.server.platform.Sql;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * Tries what staff typed as each thing that it could be. Every try is a look-up in the key of a table other than
 * {@code orders}, so its cost follows the matches and not the size of the shop. Calls await.
 */
public record SearchBox(Database database, Phones phones) {

    static final int MAX_LENGTH = 254;
    static final int MAX_MATCHES = 5000;

    /** As much of a name as its index holds. */
    private static final int NAME_LENGTH = 40;

    private static final Pattern PHONE = Pattern.compile("[+(]*[0-9][0-9() .\\p{Pd}/]*");
    private static final int FEWEST_DIGITS = 4;

    /** So many last digits are the same whether or not a number is written with its country code. */
    private static final int LOCAL_DIGITS = 7;

    /** A condition on a table of addresses. */
    private record Clue(String condition, List<String> arguments) {}

    /** The accounts that have this id, email address or phone number. */
    public Set<Long> shoppers(String typed) {
        String text = Pasted.visible(typed);
        long id = Ids.SHOPPER.parse(text.toLowerCase(Locale.ROOT));
        if (id != Ids.NONE) {
            return Set.of(id);
        }
        return Set.copyOf(EmailAddress.read(text)
                .map(email -> database.ids("SELECT id FROM shoppers WHERE email = ?", email))
                .orElseGet(() -> withPhone(text)));
    }

    List<Long> withPhone(String typed) {
        return phones.read(typed)
                .map(phone -> database.ids("SELECT id FROM shoppers WHERE phone = ?", phone))
                .orElse(List.of());
    }

    Matches find(String typed) {
        String text = Pasted.visible(typed);
        if (text.length() > MAX_LENGTH) {
            throw Refusal.badField("q", "may have at most " + MAX_LENGTH + " characters");
        }
        List<OrderId> orders = new ArrayList<>();
        OrderId.parse(text.replaceFirst("^#", "").toLowerCase(Locale.ROOT)).ifPresent(orders::add);
        orders.addAll(orders("SELECT sale_id, serial FROM payments WHERE reference = ?", text));
        orders.addAll(orders("SELECT sale_id, serial FROM parcels WHERE number = ?", text.replace(" ", "")));
        for (Clue clue : clues(text)) {
            orders.addAll(orders(
                    "SELECT sale_id, serial FROM order_details WHERE " + clue.condition, clue.arguments.toArray()));
            orders.addAll(sentToSavedAddress(clue));
        }
        return Matches.of(shoppers(text), orders);
    }

    private static List<Clue> clues(String text) {
        String plain = Normalizer.normalize(text, Normalizer.Form.NFKC);
        if (PHONE.matcher(plain).matches()) {
            String digits = plain.replaceAll("[^0-9]", "");
            String end = new StringBuilder(digits.length() > LOCAL_DIGITS ? digits.replaceFirst("^0+", "") : digits)
                    .reverse()
                    .toString();
            return end.length() < FEWEST_DIGITS
                    ? List.of()
                    : List.of(new Clue(
                            "phone_end LIKE ? AND (phone_end LIKE ? OR ? LIKE CONCAT(phone_end, '%'))",
                            List.of(end.substring(0, Math.min(end.length(), LOCAL_DIGITS)) + "%", end + "%", end)));
        }
        String name = text.codePoints()
                .limit(NAME_LENGTH)
                .mapToObj(Character::toString)
                .collect(Collectors.joining())
                .replaceAll("[!%_]", "!$0");
        return name.isEmpty()
                ? List.of()
                : List.of(
                        new Clue("recipient LIKE ? ESCAPE '!'", List.of(name + "%")),
                        new Clue("last_name LIKE ? ESCAPE '!'", List.of(name + "%")));
    }

    /** An order with an address of its own is found by that one alone. */
    private List<OrderId> sentToSavedAddress(Clue clue) {
        List<Long> shoppers = few(
                "SELECT shopper_id FROM saved_details WHERE " + clue.condition,
                row -> row.getLong(1),
                clue.arguments.toArray());
        return shoppers.isEmpty()
                ? List.of()
                : database.list(
                        "SELECT o.sale_id, o.serial FROM orders o FORCE INDEX (orders_one_live)"
                                + " LEFT JOIN order_details own ON own.sale_id = o.sale_id AND own.serial = o.serial"
                                + " WHERE own.serial IS NULL AND o.shopper_id IN " + Sql.in(shoppers),
                        SearchBox::orderId);
    }

    private List<OrderId> orders(String query, Object... arguments) {
        return few(query, SearchBox::orderId, arguments);
    }

    /** Refuses rather than show a part of the matches as if it were all. */
    private <T> List<T> few(String query, Function<Row, T> reader, Object... arguments) {
        List<T> found = database.list(query + " LIMIT " + (MAX_MATCHES + 1), reader, arguments);
        if (found.size() > MAX_MATCHES) {
            throw Refusal.badField("q", "matches over " + MAX_MATCHES + " people or parcels; type more of it");
        }
        return found;
    }

    private static OrderId orderId(Row row) {
        return new OrderId(row.getLong(1), row.getLong(2));
    }
}
