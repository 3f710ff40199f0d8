package io.seckill.server.sale;

import io.seckill.model.ErrorCode;
import io.seckill.model.Ids;
import io.seckill.model.account.EmailAddress;
import io.seckill.model.sale.AccessSummary;
import io.seckill.model.sale.GuestList;
import io.seckill.server.ledger.Ledger;
import io.seckill.server.platform.Database;
import io.seckill.server.platform.Futures;
import io.seckill.server.platform.Refusal;
import io.seckill.server.web.Access;
import io.seckill.server.web.Call;
import io.seckill.server.web.Route;
import io.seckill.server.web.Routes;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;

/**
 * What staff see and set of a sale's access beyond its terms.
 *
 * @param phones reads a typed number as a sign-in would
 */
public record AccessRoutes(Database database, Ledger ledger, Function<String, Optional<String>> phones) {
    private static final int LIST_BYTES = 8 << 20;

    public void addTo(Routes routes) {
        routes.add(Route.get("/api/admin/sales/{id}/access", "A sale's access, with its codes")
                .access(Access.MERCHANT)
                .answers(200, AccessSummary.class)
                .refuses(ErrorCode.NOT_FOUND)
                .blocking(this::summary));
        routes.add(Route.get("/api/admin/sales/{id}/guests", "A sale's guest list")
                .access(Access.MERCHANT)
                .answers(200, GuestList.class)
                .refuses(ErrorCode.NOT_FOUND)
                .blocking(call -> database.call(sql -> new GuestList(
                        Guests.of(sql, Listing.load(sql, call.id(Ids.SALE)).scope())))));
        routes.add(Route.put("/api/admin/sales/{id}/guests", "Replace a sale's guest list; sizes share theirs")
                .body(GuestList.class, LIST_BYTES)
                .answers(200, AccessSummary.class)
                .refuses(ErrorCode.NOT_FOUND)
                .blocking(this::replaceGuests));
    }

    private AccessSummary summary(Call call) {
        return database.call(sql -> {
            Listing sale = Listing.load(sql, call.id(Ids.SALE));
            return new AccessSummary(sale.row().access(), Guests.count(sql, sale.scope()));
        });
    }

    private AccessSummary replaceGuests(Call call) {
        long saleId = call.id(Ids.SALE);
        Set<String> contacts =
                Futures.aside(() -> read(call.body(GuestList.class).guests()));
        // Not under the gate's lock, where a long list would keep orders from being stored.
        database.write(sql -> Guests.replace(sql, Listing.load(sql, saleId).scope(), contacts));
        ledger.onSale(saleId, (books, _) -> books.publish(saleId));
        return summary(call);
    }

    private Set<String> read(List<String> typed) {
        Set<String> contacts = new TreeSet<>();
        for (int i = 0; i < typed.size(); i++) {
            String field = "guests[" + i + "]";
            String guest = typed.get(i).strip();
            contacts.add(contact(guest)
                    .orElseThrow(() -> Refusal.badField(
                            field,
                            "must be an email address, a mobile number or a shopper's id, which " + guest
                                    + " is not")));
        }
        return contacts;
    }

    private Optional<String> contact(String typed) {
        long shopperId = Ids.SHOPPER.parse(typed);
        return shopperId != Ids.NONE
                ? Optional.of(Ids.SHOPPER.format(shopperId))
                : EmailAddress.read(typed).or(() -> phones.apply(typed));
    }
}
