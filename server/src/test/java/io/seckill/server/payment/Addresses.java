package io.seckill.server.payment;

import io.seckill.model.delivery.DeliveryDetails;
import io.seckill.model.delivery.InvoiceDetails;
import io.seckill.model.delivery.PostalAddress;

public final class Addresses {
    private Addresses() {}

    public static DeliveryDetails of(String recipient) {
        return new DeliveryDetails(
                new PostalAddress(recipient, "+8613800138000", "CN", "吉林省", "长春市", "人民大街 1 号, \"东门\"", null, "013000"),
                new InvoiceDetails("示例有限公司", "913100001234567890", null));
    }
}
