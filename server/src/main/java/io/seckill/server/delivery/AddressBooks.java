package io.seckill.server.delivery;

import io.seckill.model.ErrorCode;
import io.seckill.model.Json;
import io.seckill.model.delivery.AddressBook;
import io.seckill.model.delivery.DeliveryDetails;
import io.seckill.model.delivery.SavedAddress;
import io.seckill.server.platform.Database;
import io.seckill.server.platform.Refusal;
import io.seckill.server.platform.Sql;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Shoppers' saved addresses. The preferred one is in {@code saved_details}, where orders read it, and the others are in
 * {@code address_books}. Calls await.
 */
public record AddressBooks(Database database) {

    /** How the others are stored, the latest used first. */
    record Others(List<DeliveryDetails> items) {}

    public static AddressBook of(Sql sql, long shopperId) {
        return show(entries(sql, shopperId));
    }

    static void erase(Sql sql, long shopperId) {
        sql.update("DELETE FROM address_books WHERE shopper_id = ?", shopperId);
        sql.update("DELETE FROM saved_details WHERE shopper_id = ?", shopperId);
    }

    AddressBook read(long shopperId) {
        return database.call(sql -> of(sql, shopperId));
    }

    DeliveryDetails preferred(long shopperId) {
        return preferred(database.call(sql -> entries(sql, shopperId)));
    }

    /** For a client that knows of one address only, so a full book drops its oldest instead of refusing. */
    DeliveryDetails savePreferred(long shopperId, UnaryOperator<DeliveryDetails> edit) {
        return preferred(change(shopperId, entries -> {
            DeliveryDetails details = TypedDetails.tidy(edit.apply(preferred(entries)));
            entries.removeIf(entry -> Objects.equals(entry.address(), details.address()));
            entries.addFirst(details);
            if (entries.size() > AddressBook.MAX_ITEMS) {
                entries.removeLast();
            }
        }));
    }

    AddressBook add(long shopperId, DeliveryDetails typed) {
        DeliveryDetails details = TypedDetails.tidy(typed);
        return show(change(shopperId, entries -> {
            if (!entries.contains(details) && entries.size() >= AddressBook.MAX_ITEMS) {
                throw new Refusal(
                        ErrorCode.WRONG_STATE,
                        "The address book holds " + AddressBook.MAX_ITEMS + " addresses already; remove one first");
            }
            entries.addFirst(details);
        }));
    }

    AddressBook edit(long shopperId, String id, UnaryOperator<DeliveryDetails> edit) {
        return show(change(shopperId, entries -> {
            int place = place(entries, id);
            entries.set(place, TypedDetails.tidy(edit.apply(entries.get(place))));
        }));
    }

    AddressBook prefer(long shopperId, String id) {
        return show(change(shopperId, entries -> entries.addFirst(entries.remove(place(entries, id)))));
    }

    AddressBook remove(long shopperId, String id) {
        return show(change(shopperId, entries -> entries.remove(place(entries, id))));
    }

    void clear(long shopperId) {
        change(shopperId, List::clear);
    }

    private List<DeliveryDetails> change(long shopperId, Consumer<List<DeliveryDetails>> edit) {
        return database.transaction(sql -> {
            // Makes a row to lock, so that two tabs that each save a first address lose neither.
            sql.update(
                    "INSERT INTO address_books VALUES (?, ?) ON DUPLICATE KEY UPDATE content = content",
                    shopperId,
                    Json.text(new Others(List.of())));
            List<DeliveryDetails> before = entries(sql, shopperId);
            List<DeliveryDetails> edited = new ArrayList<>(before);
            edit.accept(edited);
            List<DeliveryDetails> after = edited.stream().distinct().toList();
            if (!preferred(after).equals(preferred(before))) {
                Details.copyToOrders(sql, shopperId);
                if (after.isEmpty()) {
                    sql.update("DELETE FROM saved_details WHERE shopper_id = ?", shopperId);
                } else {
                    sql.update(
                            "REPLACE INTO saved_details (shopper_id, content) VALUES (?, ?)",
                            shopperId,
                            Json.text(after.getFirst()));
                }
            }
            sql.update(
                    "UPDATE address_books SET content = ? WHERE shopper_id = ?",
                    Json.text(new Others(after.stream().skip(1).toList())),
                    shopperId);
            return after;
        });
    }

    /** The preferred one first. */
    private static List<DeliveryDetails> entries(Sql sql, long shopperId) {
        return sql.first(
                        "SELECT s.content AS details, b.content AS others FROM saved_details s"
                                + " LEFT JOIN address_books b ON b.shopper_id = s.shopper_id WHERE s.shopper_id = ?",
                        row -> {
                            String others = row.stringOrNull("others");
                            return Stream.concat(
                                            Stream.of(Details.read(row)),
                                            others == null
                                                    ? Stream.empty()
                                                    : Json.read(others, Others.class).items().stream())
                                    .toList();
                        },
                        shopperId)
                .orElse(List.of());
    }

    private static DeliveryDetails preferred(List<DeliveryDetails> entries) {
        return entries.isEmpty() ? DeliveryDetails.NONE : entries.getFirst();
    }

    private static int place(List<DeliveryDetails> entries, String id) {
        return IntStream.range(0, entries.size())
                .filter(place -> id(entries.get(place)).equals(id))
                .findFirst()
                .orElseThrow(() -> Refusal.notFound("address"));
    }

    private static AddressBook show(List<DeliveryDetails> entries) {
        return new AddressBook(IntStream.range(0, entries.size())
                .mapToObj(place -> new SavedAddress(id(entries.get(place)), entries.get(place), place == 0))
                .toList());
    }

    /** From the content, so that a page which shows an entry as it used to be cannot act on it. */
    private static String id(DeliveryDetails details) {
        return "ad_"
                + HexFormat.of()
                        .toHexDigits(UUID.nameUUIDFromBytes(Json.bytes(details)).getMostSignificantBits());
    }
}
