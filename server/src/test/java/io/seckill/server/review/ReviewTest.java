package io.seckill.server.review;

import static io.seckill.server.delivery.Resellers.neighbour;
import static io.seckill.server.delivery.Resellers.spelling;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.seckill.model.ErrorCode;
import io.seckill.model.Ids;
import io.seckill.model.Json;
import io.seckill.model.Role;
import io.seckill.model.delivery.DeliveryDetails;
import io.seckill.model.delivery.PostalAddress;
import io.seckill.model.delivery.Shipment;
import io.seckill.model.delivery.Shipments;
import io.seckill.model.order.Order;
import io.seckill.model.order.OrderStatus;
import io.seckill.model.report.BatchOutcome;
import io.seckill.model.review.BuyerGroup;
import io.seckill.model.review.BuyerGroup.Reason;
import io.seckill.model.review.BuyerGroups;
import io.seckill.model.review.GroupedOrder;
import io.seckill.model.review.Likeness;
import io.seckill.model.review.Removal;
import io.seckill.model.review.RemovalOutcome;
import io.seckill.model.staff.LogEntry;
import io.seckill.server.delivery.Resellers;
import io.seckill.server.fixture.Api;
import io.seckill.server.fixture.Eventually;
import io.seckill.server.fixture.Slow;
import io.seckill.server.fixture.TestNode;
import io.seckill.server.fixture.TestSale;
import io.seckill.server.payment.Till;
import io.seckill.server.web.Caller;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ReviewTest {

    private final TestNode node = TestNode.shared();
    private final Api admin = node.admin();
    private final Till till = new Till(admin);

    private BuyerGroups review(TestSale sale) {
        return admin.get(sale.adminPath("/buyer-groups")).expect(200).as(BuyerGroups.class);
    }

    private Order hold(TestSale sale, DeliveryDetails details) {
        return sale.hold(Resellers.shopper(node, details), 1);
    }

    private Order join(TestSale sale, DeliveryDetails details) {
        Api shopper = Resellers.shopper(node, details);
        Order order = sale.result(
                shopper,
                shopper.post(sale.buyPath(shopper) + "?waitlist=true")
                        .expect(202)
                        .text("orderId"));
        assertThat(order.status()).isEqualTo(OrderStatus.WAITLISTED);
        return order;
    }

    private static List<String> ids(BuyerGroup group) {
        return group.orders().stream().map(GroupedOrder::orderId).toList();
    }

    private static DeliveryDetails to(String recipient, String phone, String line1) {
        return new DeliveryDetails(
                new PostalAddress(recipient, phone, "GB", null, "Dover", line1, null, "CT16 1AA"), null);
    }

    @Test
    void fiftyAccountsAtOneAddressAreOneGroupWhoseUnitsGoToOthersInTheLine() {
        TestSale sale = node.sale(node.terms(52).put("waitlist", true));
        Api ringleader = Resellers.shopper(node, spelling(0));
        List<Order> taken = Stream.concat(
                        Stream.of(sale.hold(ringleader, 1)),
                        IntStream.range(1, 50).mapToObj(i -> hold(sale, spelling(i))))
                .toList();
        List<Order> neighbours = List.of(hold(sale, neighbour(1)), hold(sale, neighbour(2)));
        Order accomplice = join(sale, spelling(50));
        Order honest = join(sale, neighbour(3));
        taken.subList(0, 3).forEach(till::pay);
        admin.post(
                        "/api/admin/shipments",
                        new Shipments(List.of(new Shipment(taken.get(2).orderId(), "X1"))))
                .expect(204);

        BuyerGroups review = review(sale);

        assertThat(review)
                .extracting(BuyerGroups::orders, BuyerGroups::groups, BuyerGroups::units)
                .containsExactly(54, 1, 50);
        BuyerGroup group = review.items().getFirst();
        assertThat(group.reasons()).containsExactly(new Reason(Likeness.ADDRESS, 51));
        assertThat(group)
                .extracting(BuyerGroup::accounts, BuyerGroup::units, BuyerGroup::waiting)
                .containsExactly(51, 50, 1);
        assertThat(ids(group)).hasSize(51).startsWith(accomplice.orderId());
        assertThat(group.orders().stream()
                        .mapToLong(GroupedOrder::refundableMinor)
                        .sum())
                .isEqualTo(3000);

        Removal removal = new Removal(ids(group), true, true, "One address");
        RemovalOutcome outcome =
                admin.post(sale.adminPath("/removals"), removal).expect(200).as(RemovalOutcome.class);

        assertThat(outcome)
                .extracting(RemovalOutcome::banned, RemovalOutcome::cancelled, RemovalOutcome::refunded)
                .containsExactly(51, 48, 2);
        assertThat(outcome.toRepay())
                .containsExactly(taken.get(0).orderId(), taken.get(1).orderId());
        assertThat(outcome.skipped())
                .extracting(BatchOutcome.Skipped::orderId)
                .containsExactly(taken.get(2).orderId());
        assertThat(admin.post(sale.adminPath("/removals"), removal).as(RemovalOutcome.class))
                .isEqualTo(outcome);
        assertThat(till.detail(accomplice).history())
                .noneMatch(step -> step.step().equals("held"));
        assertThat(List.of(honest, neighbours.get(0), neighbours.get(1)))
                .extracting(till::status)
                .containsOnly(OrderStatus.HELD);
        assertThat(sale.settledBooks().available()).isEqualTo(48);
        sale.buy(ringleader).expect(ErrorCode.BANNED);
        assertThat(review(sale).items()).isEmpty();
        Eventually.holds(() -> assertThat(
                        admin.get("/api/admin/change-log").page(LogEntry.class).items())
                .anyMatch(entry ->
                        entry.route().endsWith("/removals") && entry.targets().contains(sale.id())));
    }

    @Test
    @Slow
    void aLargeSaleIsReadToItsEndAndALargeGroupIsListedInPart() {
        TestSale sale = node.sale(5200);
        till.holdMany(sale, 5200);
        List<Long> shoppers =
                node.database().ids("SELECT shopper_id FROM orders WHERE sale_id = ? ORDER BY serial", sale.number());
        // Every fourth is the reseller's, and two of the other three live together.
        List<Object[]> addresses = IntStream.range(0, shoppers.size())
                .mapToObj(i -> new Object[] {shoppers.get(i), Json.text(i % 4 == 0 ? spelling(i) : neighbour(i / 2))})
                .toList();
        node.database().call(sql -> sql.insertAll("INSERT INTO saved_details (shopper_id, content)", addresses, ""));

        BuyerGroups review = review(sale);

        assertThat(review)
                .extracting(BuyerGroups::orders, BuyerGroups::complete, BuyerGroups::groups, BuyerGroups::units)
                .containsExactly(5200, true, 1301, 3900);
        assertThat(review.items()).hasSize(100);
        BuyerGroup largest = review.items().getFirst();
        assertThat(largest.orderCount()).isEqualTo(1300);
        assertThat(admin.post(sale.adminPath("/removals"), new Removal(ids(largest), true, false, null))
                        .expect(200)
                        .as(RemovalOutcome.class)
                        .cancelled())
                .isEqualTo(1000);
        assertThat(review(sale).items().getFirst().orderCount()).isEqualTo(300);
    }

    @Test
    void eachGroupHasItsReasonAndATypedPhoneEnlargesNone() {
        TestSale sale = node.sale(10);
        String box = "ann" + Ids.next();
        Stream.of(box + "+1@example.com", box + "+2@example.com")
                .forEach(email -> sale.hold(Resellers.withEmail(node.shopper(), email), 1));
        hold(sale, to("Bo Li", "07700 900123", "7 Quay Road XQ1"));
        hold(sale, to("BO-LI", "07700 900124", "7 Quay Rd, door 9"));
        hold(sale, to("Bo Li", "07700 900125", "Flat 3, 7 Quay Rd"));
        Order victim = hold(sale, to("Cy", "+44 (0)7700 900123", "1 Hill Road"));
        // These share only a network address, and a number that is none.
        Api one = Resellers.shopper(node, to("Di", "1111111111", "2 Hill Road"));
        sale.hold(one, 1);
        sale.hold(
                Resellers.shopper(node, to("Ed", "1111111111", "3 Hill Road")).with("X-Forwarded-For", one.address()),
                1);

        List<BuyerGroup> groups = review(sale).items();

        assertThat(groups)
                .extracting(BuyerGroup::reasons, group -> ids(group).contains(victim.orderId()))
                .containsExactly(
                        tuple(List.of(new Reason(Likeness.RECIPIENT, 3)), false),
                        tuple(List.of(new Reason(Likeness.MAILBOX, 2)), false),
                        tuple(List.of(new Reason(Likeness.CARRIER_PHONE, 2)), true));
    }

    @Test
    void aRemovalDoesOnlyWhatItIsAskedAndNothingIfItIsAtFault() {
        TestSale sale = node.sale(3);
        Api shopper = node.shopper();
        Order held = sale.hold(shopper, 1);
        Order paid = sale.hold(node.shopper(), 1);
        till.pay(paid);
        String path = sale.adminPath("/removals");
        Api viewer = node.as(new Caller.Staff(2, 0, "viewer", Role.VIEWER));
        String foreign = node.sale(1).hold(node.shopper(), 1).orderId();

        viewer.get(sale.adminPath("/buyer-groups")).expect(200);
        viewer.post(path, new Removal(List.of(held.orderId()), true, true, null))
                .expect(ErrorCode.FORBIDDEN);
        admin.post(path, new Removal(List.of(held.orderId(), foreign), true, true, null))
                .expectBadField("orderIds[1]");
        admin.post(path, new Removal(List.of(held.orderId(), Ids.formatOrder(sale.number(), 1)), true, true, null))
                .expect(ErrorCode.NOT_FOUND);
        assertThat(till.status(held)).isEqualTo(OrderStatus.HELD);

        admin.post(path, new Removal(List.of(held.orderId(), paid.orderId()), false, false, null))
                .expect(200);

        assertThat(List.of(held, paid))
                .extracting(till::status)
                .containsExactly(OrderStatus.CANCELLED, OrderStatus.PAID);
        sale.hold(shopper, 1);
    }
}
