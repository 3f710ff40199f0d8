package io.seckill.server.sale;

import static java.util.Objects.requireNonNull;

import io.seckill.model.Ids;
import io.seckill.server.platform.Sql;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** The table of sales' guests. A list belongs to a {@linkplain Listing#scope scope}, so sizes share theirs. */
public final class Guests {
    record Visit(long scopeId, long shopperId) {}

    private Guests() {}

    static List<String> of(Sql sql, long scopeId) {
        return sql.list(
                "SELECT contact FROM guests WHERE scope_id = ? ORDER BY contact", row -> row.getString(1), scopeId);
    }

    public static int count(Sql sql, long scopeId) {
        return (int) sql.number("SELECT COUNT(*) FROM guests WHERE scope_id = ?", scopeId);
    }

    static void replace(Sql sql, long scopeId, Collection<String> contacts) {
        sql.update("DELETE FROM guests WHERE scope_id = ?", scopeId);
        sql.insertAll(
                "INSERT INTO guests (scope_id, contact)",
                contacts.stream()
                        .map(contact -> new Object[] {scopeId, contact})
                        .toList(),
                "");
    }

    static void copy(Sql sql, long fromScopeId, long toScopeId) {
        sql.update("INSERT INTO guests SELECT ?, contact FROM guests WHERE scope_id = ?", toScopeId, fromScopeId);
    }

    /** Takes a shopper off every list. Call it while their account still has its addresses. */
    public static void erase(Sql sql, long shopperId) {
        Map<String, Long> contacts = contacts(sql, List.of(shopperId));
        sql.update(
                "DELETE FROM guests WHERE contact IN " + marks(contacts.size()),
                contacts.keySet().toArray());
    }

    /** Those of the visits that are a guest's. */
    static Set<Visit> invited(Sql sql, List<Visit> visits) {
        Map<String, Long> shoppers =
                contacts(sql, visits.stream().map(Visit::shopperId).toList());
        return Set.copyOf(sql.list(
                "SELECT scope_id, contact FROM guests WHERE scope_id IN "
                        + Sql.in(visits.stream().map(Visit::scopeId).distinct().toList())
                        + " AND contact IN " + marks(shoppers.size()),
                row -> new Visit(row.getLong(1), requireNonNull(shoppers.get(row.getString(2)))),
                shoppers.keySet().toArray()));
    }

    /** Everything by which a list may name these shoppers. */
    private static Map<String, Long> contacts(Sql sql, List<Long> shopperIds) {
        Map<String, Long> contacts = new HashMap<>();
        shopperIds.forEach(id -> contacts.put(Ids.SHOPPER.format(id), id));
        sql.each(
                "SELECT id, email, phone FROM shoppers WHERE id IN " + Sql.in(shopperIds),
                row -> Stream.of("email", "phone")
                        .flatMap(column -> Stream.ofNullable(row.stringOrNull(column)))
                        .forEach(contact -> contacts.put(contact, row.getLong(1))));
        return contacts;
    }

    private static String marks(int count) {
        return "(" + "?,".repeat(count - 1) + "?)";
    }
}
