package io.seckill.model.sale;

import io.seckill.model.Doc;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

public record Sale(
        String id,
        SaleState state,
        @Doc("Null in a rehearsal") @Nullable String productId,

        String sku,
        String name,
        String description,
        @Nullable String pictureUrl,
        String currency,
        long priceMinor,

        @Doc("The product's usual price; priceMinor if that is in another currency")
        long listPriceMinor,

        int stock,

        @Doc("Units that can be bought; at most a second old")
        int remaining,

        Instant startsAt,
        Instant endsAt,
        String zone,
        int maxQuantity,
        @Nullable Integer paymentWindowSeconds,
        int maxLapsedHolds,
        CaptchaKind captcha,
        boolean requiresAddress,
        @Nullable String campaignId,
        @Nullable CampaignKind campaignKind,
        @Doc("The size, in a campaign of sizes") @Nullable String option,
        boolean demo,
        boolean rehearsal,
        Allocation allocation,

        @Doc("Null where the sale has no waitlist") @Nullable
        Instant waitlistEndsAt,

        @Doc("In a draw: SHA-256 of its secret seed") @Nullable
        String seedHash,

        @Doc("In a draw: the outside value that it will use") @Nullable
        String outsideSource) {}
