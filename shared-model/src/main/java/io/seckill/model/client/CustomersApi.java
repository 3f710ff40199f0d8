package io.seckill.model.client;

import io.seckill.model.customer.Customer;
import io.seckill.model.customer.CustomerNote;

/** Shoppers, as staff see them. */
public final class CustomersApi {

    private final Transport transport;

    CustomersApi(Transport transport) {
        this.transport = transport;
    }

    public Customer get(String shopperId) {
        return transport.get(shopper(shopperId), Customer.class);
    }

    /** By the account's id, email address or phone number. */
    public Customer find(String typed) {
        return transport.get(Transport.query("/shopper", "q", typed), Customer.class);
    }

    public void setNote(String shopperId, String text) {
        transport.send("PUT", shopper(shopperId) + "/note", new CustomerNote(text));
    }

    private static String shopper(String id) {
        return "/shoppers/" + Transport.segment(id);
    }
}
