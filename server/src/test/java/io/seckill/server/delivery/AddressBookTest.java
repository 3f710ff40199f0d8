package io.seckill.server.delivery;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.seckill.model.ErrorCode;
import io.seckill.model.delivery.AddressBook;
import io.seckill.model.delivery.DeliveryDetails;
import io.seckill.model.delivery.PostalAddress;
import io.seckill.model.order.Order;
import io.seckill.server.fixture.Answer;
import io.seckill.server.fixture.Api;
import io.seckill.server.fixture.TestNode;
import io.seckill.server.payment.Addresses;
import io.seckill.server.payment.Till;
import io.vertx.core.json.JsonObject;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AddressBookTest {
    private static final String BOOK = "/api/addresses";

    private final TestNode node = TestNode.shared();
    private final Api shopper = node.shopper();

    private static List<String> names(Answer answer) {
        return answer.expect(200).as(AddressBook.class).items().stream()
                .map(saved -> saved.details().address().recipient())
                .toList();
    }

    private String path(int place) {
        return BOOK + "/"
                + shopper.get(BOOK).as(AddressBook.class).items().get(place).id();
    }

    @Test
    void aSecondAddressJoinsTheFirstAndOrdersKeepTheirs() {
        shopper.send("PUT", "/api/delivery-details", Addresses.of("Home")).expect(200);
        Order toHome = node.sale(1).hold(shopper, 1);
        shopper.send("PUT", "/api/delivery-details", Addresses.of("Work")).expect(200);
        assertThat(names(shopper.post(BOOK, Addresses.of("Mum")))).containsExactly("Mum", "Work", "Home");
        assertThat(names(shopper.post(BOOK, Addresses.of("Work")))).containsExactly("Work", "Mum", "Home");
        String mum = path(1);

        assertThat(names(shopper.post(path(2) + "/prefer"))).containsExactly("Home", "Work", "Mum");
        assertThat(names(shopper.send("PUT", mum, Addresses.of("Mother")))).containsExactly("Home", "Work", "Mother");
        shopper.send("DELETE", mum, null).expect(ErrorCode.NOT_FOUND);
        node.shopper().send("DELETE", path(0), null).expect(ErrorCode.NOT_FOUND);
        assertThat(names(shopper.send("DELETE", path(0), null))).containsExactly("Work", "Mother");

        assertThat(shopper.get("/api/delivery-details").as(DeliveryDetails.class))
                .isEqualTo(Addresses.of("Work"));
        assertThat(new Till(node).detail(toHome).details()).isEqualTo(Addresses.of("Home"));
        shopper.send("DELETE", "/api/delivery-details", null).expect(204);
        assertThat(names(shopper.get(BOOK))).isEmpty();
    }

    @Test
    void addressesSavedAtOnceAreAllKeptUpToTheLimit() {
        IntStream.range(0, AddressBook.MAX_ITEMS)
                .mapToObj(i -> shopper.sendAsync("POST", BOOK, Addresses.of("Friend " + i)))
                .toList()
                .forEach(answer -> answer.join().expect(200));
        AddressBooks books = new AddressBooks(node.database());

        assertThatThrownBy(() -> books.add(shopper.shopperId(), Addresses.of("One more")))
                .hasMessageContaining("holds 20 addresses");
        assertThat(names(shopper.get(BOOK))).hasSize(20).doesNotContain("One more");
        books.savePreferred(shopper.shopperId(), _ -> Addresses.of("One more"));
        assertThat(names(shopper.get(BOOK))).hasSize(20).startsWith("One more");
    }

    @Test
    void realPeopleCanSaveTheirAddresses() {
        Function<JsonObject, PostalAddress> save = fields -> shopper.send(
                        "PUT",
                        "/api/delivery-details",
                        JsonObject.of(
                                "address",
                                JsonObject.of("recipient", "Ann", "phone", "1", "line1", "1 Road")
                                        .mergeIn(fields)))
                .expect(200)
                .as(DeliveryDetails.class)
                .address();

        assertThat(save.apply(JsonObject.of("country", "xk", "city", "Prishtinë"))
                        .country())
                .isEqualTo("XK");
        assertThat(save.apply(JsonObject.of("country", "SG")).city()).isEmpty();
        assertThat(save.apply(JsonObject.of(
                        "country",
                        "HK",
                        "city",
                        "",
                        "phone",
                        "\u202A+852\u00A05123 4567\u202C",
                        "recipient",
                        "\u200F𠮷田 علی\u200Cرضا")))
                .extracting(PostalAddress::phone, PostalAddress::recipient)
                .containsExactly("+852 5123 4567", "𠮷田 علی\u200Cرضا");
    }

    @ParameterizedTest
    @CsvSource({
        "+52 1 55 1234 5678, +525512345678",
        "+52 55 1234 5678, +525512345678",
        "+52 045 55 1234 5678, +525512345678",
        "\u202A+44\u00A07400\u2011123456\u202C, +447400123456",
        "\u2066+\u200E86 138\u200E 0013\u200B8000\u2069, +8613800138000",
        "＋３８３ ４４ １２３ ４５６, +38344123456",
        "+52 1 55 1234 567,"
    })
    void numbersAreReadAsContactsShowThem(String typed, String stored) {
        assertThat(node.parts().auth().shoppers().phones().read(typed)).isEqualTo(Optional.ofNullable(stored));
    }
}
