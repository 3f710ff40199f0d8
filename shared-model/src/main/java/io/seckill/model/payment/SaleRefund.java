package io.seckill.model.payment;

import io.seckill.model.Doc;

/** What calling off a sale has begun. It goes on in the background. */
public record SaleRefund(
        @Doc("Unpaid orders, which are cancelled") int holds,
        @Doc("Payments that go back through their provider") int refunds,

        @Doc("Payments from a checkout or staff, which are listed as owed")
        int leftToStaff,

        @Doc("Payments that are left alone because of a dispute")
        int disputed) {}
