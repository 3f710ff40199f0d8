package io.seckill.server.delivery;

import static org.assertj.core.api.Assertions.assertThat;

import io.seckill.model.ErrorCode;
import io.seckill.model.Ids;
import io.seckill.model.Json;
import io.seckill.model.Role;
import io.seckill.model.customer.CustomerNote;
import io.seckill.model.delivery.DeliveryDetails;
import io.seckill.model.delivery.Erasure;
import io.seckill.model.delivery.PostalAddress;
import io.seckill.model.delivery.Shipment;
import io.seckill.model.delivery.Shipments;
import io.seckill.model.order.Order;
import io.seckill.model.order.OrderStatus;
import io.seckill.model.report.OrderStep;
import io.seckill.server.fixture.Answer;
import io.seckill.server.fixture.Api;
import io.seckill.server.fixture.TestNode;
import io.seckill.server.fixture.TestSale;
import io.seckill.server.payment.Addresses;
import io.seckill.server.payment.Till;
import io.seckill.server.web.Caller;
import io.vertx.core.json.JsonObject;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class DeliveryTest {
    private static final String SAVED = "/api/delivery-details";

    private final TestNode node = TestNode.shared();
    private final Till till = new Till(node);
    private final Api shopper = node.shopper();

    private void save(String recipient) {
        shopper.send("PUT", SAVED, Addresses.of(recipient)).expect(200);
    }

    private Answer ship(Order... orders) {
        return till.admin()
                .post(
                        "/api/admin/shipments",
                        new Shipments(Stream.of(orders)
                                .map(order -> new Shipment(order.orderId(), "SF" + order.orderId()))
                                .toList()));
    }

    @Test
    void anOrderKeepsTheDetailsItWasBoughtWith() {
        Order beforeAny = node.sale(1).hold(shopper, 1);
        assertThat(shopper.get(SAVED).as(DeliveryDetails.class)).isEqualTo(DeliveryDetails.NONE);
        save("First");
        Order first = node.sale(1).hold(shopper, 1);
        save("Second");
        Order second = node.sale(1).hold(shopper, 1);
        shopper.send("DELETE", SAVED, null).expect(204);
        save("Third");

        assertThat(Stream.of(beforeAny, first, second)
                        .map(order -> till.detail(order).details()))
                .containsExactly(Addresses.of("First"), Addresses.of("First"), Addresses.of("Second"));
        assertThat(shopper.get(SAVED).as(DeliveryDetails.class)).isEqualTo(Addresses.of("Third"));
    }

    @Test
    void aFormIsTidiedAndAFaultIsNamed() {
        JsonObject address = JsonObject.of(
                "recipient", " Ann ", "phone", "1", "country", "gb", "city", "York", "line1", "1 High St", "line2", "");

        assertThat(shopper.send("PUT", SAVED, JsonObject.of("address", address))
                        .expect(200)
                        .as(DeliveryDetails.class)
                        .address())
                .isEqualTo(new PostalAddress("Ann", "1", "GB", null, "York", "1 High St", null, null));
        shopper.send("PUT", SAVED, JsonObject.of("address", address.copy().put("country", "UK")))
                .expectBadField("address.country");
        shopper.send("PUT", SAVED, JsonObject.of("address", address.copy().put("city", " ")))
                .expectBadField("address.city");
        shopper.send("PUT", SAVED, JsonObject.of()).expectBadField("address");
    }

    @Test
    void onlyNullRemovesInvoiceDetails() {
        save("Saved");
        TestSale sale = node.sale(1);
        Order order = sale.hold(shopper, 1);
        DeliveryDetails moved = Addresses.of("Moved");
        Map<String, Api> places = Map.of(
                SAVED,
                shopper,
                sale.orderPath(order.orderId()) + "/delivery-details",
                shopper,
                Till.orderPath(order) + "/delivery-details",
                till.admin());

        places.forEach((path, who) -> {
            who.send("PUT", path, Addresses.of("Before")).expect(200);
            assertThat(who.send("PUT", path, Json.text(Map.of("address", moved.address())))
                            .as(DeliveryDetails.class))
                    .isEqualTo(moved);
            DeliveryDetails bare = new DeliveryDetails(moved.address(), null);
            assertThat(who.send("PUT", path, bare).as(DeliveryDetails.class)).isEqualTo(bare);
        });
    }

    @Test
    void aShopperCorrectsAnOrderUntilPaymentAndStaffUntilDispatch() {
        TestSale sale = node.sale(1);
        save("Saved");
        Order order = sale.hold(shopper, 1);
        String own = sale.orderPath(order.orderId()) + "/delivery-details";
        String staffs = Till.orderPath(order) + "/delivery-details";
        node.shopper().get(own).expect(ErrorCode.NOT_FOUND);
        node.shopper().send("PUT", own, Addresses.of("Stranger")).expect(ErrorCode.NOT_FOUND);
        shopper.send("PUT", own, Addresses.of("Own")).expect(200);
        till.pay(order);
        shopper.send("PUT", own, Addresses.of("Late")).expect(ErrorCode.WRONG_STATE);
        till.admin().send("PUT", staffs, Addresses.of("Staff")).expect(200);
        save("Saved again");

        ship(order).expect(204);

        till.admin().send("PUT", staffs, Addresses.of("Too late")).expect(ErrorCode.WRONG_STATE);
        assertThat(shopper.get(own).as(DeliveryDetails.class)).isEqualTo(Addresses.of("Staff"));
        assertThat(sale.result(shopper, order.orderId()).trackingNumber()).isEqualTo("SF" + order.orderId());
        assertThat(till.detail(order).history())
                .extracting(OrderStep::step)
                .containsExactly("placed", "paid", "shipped");
    }

    @Test
    void shippingIsAllOrNoneAndTakesOrdersOffThePackingList() {
        TestSale sale = node.sale(3);
        Order paid = sale.hold(shopper, 1);
        Order alsoPaid = sale.hold(node.shopper(), 1);
        Order unpaid = sale.hold(node.shopper(), 1);
        till.pay(paid);
        till.pay(alsoPaid);

        assertThat(ship(paid, unpaid).expect(ErrorCode.WRONG_STATE).text("detail"))
                .contains(unpaid.orderId());
        ship(paid, paid).expectBadField("items[1].orderId");
        assertThat(till.csv(sale.adminPath("/packing.csv"))).hasSize(2);
        ship(paid).expect(204);
        ship(paid).expect(204);

        assertThat(till.csv(sale.adminPath("/packing.csv")))
                .extracting(row -> row.get("orderId"))
                .containsExactly(alsoPaid.orderId());
        assertThat(till.statement(sale).shippedOrders()).isEqualTo(1);
    }

    @Test
    void erasureLeavesTheBooksAndNothingPersonalInAnyTable() {
        String name = "Person" + Ids.next();
        String phone = "+86139" + String.format("%08d", Ids.next() % 100_000_000);
        node.database().update("INSERT INTO shoppers (id, phone) VALUES (?, ?)", shopper.shopperId(), phone);
        TestSale sale = node.sale(1);
        save(name);
        Order paid = sale.hold(shopper, 1);
        till.pay(paid);
        till.admin()
                .send("PUT", Till.orderPath(paid) + "/delivery-details", Addresses.of(name + " Jr"))
                .expect(200);
        Order held = node.sale(1).hold(shopper, 1);
        save(name + " III");
        String erase = "/api/admin/shoppers/" + Ids.SHOPPER.format(shopper.shopperId()) + "/erase";
        till.admin()
                .send("PUT", erase.replace("erase", "note"), new CustomerNote(name))
                .expect(204);
        node.as(new Caller.Staff(2, 0, "merchant", Role.MERCHANT)).post(erase).expect(ErrorCode.FORBIDDEN);
        assertThat(till.admin().post(erase).expect(ErrorCode.WRONG_STATE).text("detail"))
                .contains(paid.orderId());
        assertThat(tablesHolding(name))
                .containsOnly("saved_details", "order_details", "address_books", "shopper_notes");

        till.admin().post(erase, new Erasure(true)).expect(204);

        till.admin().get("/api/admin/change-log").expect(200);
        assertThat(tablesHolding(name)).isEmpty();
        assertThat(tablesHolding(phone)).isEmpty();
        assertThat(till.status(held)).isEqualTo(OrderStatus.CANCELLED);
        assertThat(till.statement(sale).lines().get(0).keptMinor()).isEqualTo(1000);
        shopper.get(SAVED).expect(ErrorCode.UNAUTHENTICATED);
        till.admin().post(erase).expect(204);
        till.admin().post("/api/admin/shoppers/u_123456/erase").expect(ErrorCode.NOT_FOUND);
    }

    private List<String> tablesHolding(String text) {
        return node.database()
                .call(sql -> sql
                        .list(
                                "SELECT table_name, column_name FROM information_schema.columns WHERE table_schema = DATABASE() AND character_maximum_length > 10",
                                row -> List.of(row.getString(1), row.getString(2)))
                        .stream()
                        .filter(column -> sql.number(
                                        "SELECT COUNT(*) FROM `" + column.get(0) + "` WHERE INSTR(`" + column.get(1)
                                                + "`, ?)",
                                        text)
                                > 0)
                        .map(column -> column.get(0))
                        .toList());
    }
}
