package io.seckill.server.delivery;

import io.seckill.model.Ids;
import io.seckill.model.delivery.DeliveryDetails;
import io.seckill.model.delivery.PostalAddress;
import io.seckill.server.fixture.Api;
import io.seckill.server.fixture.TestNode;
import java.util.List;

/** Shoppers who share an address, and shoppers who do not. */
public final class Resellers {

    private static final List<String> STREET =
            List.of("12 Main Street", "12 MAIN ST.", "12, main st", "１２ Máin St", "012 Main Str");
    private static final List<String> FLAT = List.of("Apt 4B", "#4b", "Unit 4-B", "Apartment 4 B", "4B");

    private Resellers() {}

    /** One flat, spelled another way and with another name and number each time. */
    public static DeliveryDetails spelling(int number) {
        return at(STREET.get(number % 5), FLAT.get(number / 5 % 5), number % 2 == 0 ? "10001" : "10001-2345");
    }

    /** Another flat of the same building. */
    public static DeliveryDetails neighbour(int number) {
        return at("12 Main Street", "Apt " + (100 + number), "10001");
    }

    private static DeliveryDetails at(String line1, String line2, String postalCode) {
        long unique = Ids.next();
        return new DeliveryDetails(
                new PostalAddress("Name " + unique, "+1" + unique, "US", "NY", "New York", line1, line2, postalCode),
                null);
    }

    public static Api shopper(TestNode node, DeliveryDetails details) {
        Api shopper = node.shopper();
        shopper.post("/api/addresses", details).expect(200);
        return shopper;
    }

    /** Gives the shopper an account with a proven email address. */
    public static Api withEmail(Api shopper, String email) {
        shopper.node().database().update("INSERT INTO shoppers (id, email) VALUES (?, ?)", shopper.shopperId(), email);
        return shopper;
    }
}
