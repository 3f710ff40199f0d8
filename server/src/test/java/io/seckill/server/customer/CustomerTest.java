package io.seckill.server.customer;

import static org.assertj.core.api.Assertions.assertThat;

import io.seckill.model.ErrorCode;
import io.seckill.model.Ids;
import io.seckill.model.client.AdminClient;
import io.seckill.model.customer.Customer;
import io.seckill.model.customer.CustomerNote;
import io.seckill.model.customer.PersonalData;
import io.seckill.model.defence.Ban;
import io.seckill.model.defence.NewBan;
import io.seckill.model.delivery.DeliveryDetails;
import io.seckill.model.delivery.Erasure;
import io.seckill.model.delivery.SavedAddress;
import io.seckill.model.delivery.Shipment;
import io.seckill.model.order.Order;
import io.seckill.model.order.OrderStatus;
import io.seckill.model.payment.Receipt;
import io.seckill.server.fixture.Answer;
import io.seckill.server.fixture.Api;
import io.seckill.server.fixture.TestNode;
import io.seckill.server.fixture.TestSale;
import io.seckill.server.payment.Addresses;
import io.seckill.server.payment.Till;
import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.Test;

class CustomerTest {
    private final TestNode node = TestNode.shared();
    private final Till till = new Till(node);
    private final AdminClient client =
            AdminClient.withToken(node.url(), till.admin().token());
    private final Api shopper = node.shopper();
    private final String id = Ids.SHOPPER.format(shopper.shopperId());
    private final String email = id + "@example.com";

    CustomerTest() {
        node.database().update("INSERT INTO shoppers (id, email) VALUES (?, ?)", shopper.shopperId(), email);
        shopper.post("/api/addresses", Addresses.of("Ann")).expect(200);
    }

    private String obstacle() {
        return shopper.post("/api/me/close").expect(ErrorCode.WRONG_STATE).text("field");
    }

    @Test
    void staffSeeACustomerWithTheirBanAndNote() {
        till.pay(node.sale(1).hold(shopper, 1));
        node.sale(1).hold(shopper, 1);
        Ban ban = client.defence().ban(new NewBan(id, "Reseller", null));
        client.customers().setNote(id, " Rang twice about " + id + " ");

        Customer customer =
                till.admin().get("/api/admin/shoppers/" + id).expect(200).as(Customer.class);

        assertThat(customer)
                .extracting(Customer::email, Customer::orders, Customer::paidOrders, Customer::ban, Customer::note)
                .containsExactly(email, 2L, 1L, ban, "Rang twice about " + id);
        assertThat(customer.addresses()).extracting(SavedAddress::details).containsExactly(Addresses.of("Ann"));
        assertThat(client.customers().find(email.toUpperCase(Locale.ROOT))).isEqualTo(customer);
        till.admin().get("/api/admin/shopper?q=nobody@example.com").expect(ErrorCode.NOT_FOUND);
        till.admin()
                .send("PUT", "/api/admin/shoppers/u_123456/note", new CustomerNote("x"))
                .expect(ErrorCode.NOT_FOUND);

        client.orders().eraseShopper(id, new Erasure(true));
        assertThat(client.customers().get(id))
                .extracting(Customer::erased, Customer::email, Customer::note, Customer::addresses)
                .containsExactly(true, null, "", List.of());
        till.admin()
                .send("PUT", "/api/admin/shoppers/" + id + "/note", new CustomerNote("x"))
                .expect(ErrorCode.WRONG_STATE);
    }

    @Test
    void aShopperDownloadsTheirOwnDataWithoutStaffsNote() {
        TestSale sale = node.sale(2);
        Order order = sale.hold(shopper, 1);
        sale.hold(node.shopper(), 1);
        till.pay(order);
        client.customers().setNote(id, "Awkward");

        Answer copy = shopper.get("/api/me/data").expect(200);

        PersonalData data = copy.as(PersonalData.class);
        assertThat(data.email()).isEqualTo(email);
        assertThat(data.addresses()).extracting(SavedAddress::details).containsExactly(Addresses.of("Ann"));
        assertThat(data.orders()).containsExactly(till.detail(order));
        assertThat(copy.text()).doesNotContain("Awkward");
    }

    @Test
    void anAccountClosesOnceNothingDependsOnIt() {
        TestSale sale = node.sale(1);
        Order paid = sale.hold(shopper, 1);
        Order held = node.sale(1).hold(shopper, 1);
        till.pay(paid);
        Receipt second = till.pay(paid);

        assertThat(obstacle()).isEqualTo("sale");
        till.admin().post(sale.adminPath("/end")).expect(200);
        assertThat(obstacle()).isEqualTo("unshipped");
        client.orders().ship(List.of(new Shipment(paid.orderId(), null)));
        assertThat(obstacle()).isEqualTo("refund");
        client.orders().markRefunded(second.paymentId());
        Ban ban = client.defence().ban(new NewBan(id, null, null));
        shopper.post("/api/me/close").expect(ErrorCode.BANNED);
        client.defence().liftBan(ban.id());
        assertThat(till.status(held)).isEqualTo(OrderStatus.HELD);

        shopper.post("/api/me/close").expect(204);

        assertThat(till.status(held)).isEqualTo(OrderStatus.CANCELLED);
        assertThat(till.detail(paid).details()).isEqualTo(DeliveryDetails.NONE);
        assertThat(client.customers().get(id).email()).isNull();
        shopper.get("/api/me/data").expect(ErrorCode.UNAUTHENTICATED);
    }
}
