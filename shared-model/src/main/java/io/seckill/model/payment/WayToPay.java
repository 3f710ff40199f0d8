package io.seckill.model.payment;

import io.seckill.model.Doc;
import org.jspecify.annotations.Nullable;

/** Has one of the two ways. */
public record WayToPay(
        long totalMinor,
        @Doc("Where to send the shopper") @Nullable String url,
        @Doc("The text of a QR code to draw") @Nullable String qrCode) {}
