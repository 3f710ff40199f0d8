package io.seckill.model.sale;

import io.seckill.model.Doc;
import java.time.Instant;
import java.util.List;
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

        @Doc("The size and colour, where there is one") @Nullable
        String option,

        boolean demo,
        boolean rehearsal,
        Allocation allocation,

        @Doc("Null where the sale has no waitlist") @Nullable
        Instant waitlistEndsAt,

        @Doc("In a draw or a fair start: SHA-256 of its secret seed") @Nullable
        String seedHash,

        @Doc("In a draw: the outside value that it will use") @Nullable
        String outsideSource,

        @Doc("Left out of the shop's lists") boolean unlisted,
        @Doc("Whether an access code lets a shopper in") boolean takesCode,
        @Doc("Whether a place on its guest list does") boolean hasGuestList,

        @Doc("When a sale with codes or a guest list opens to everyone; null if it never does") @Nullable
        Instant publicAt,

        @Doc("The most units for one household") @Nullable Integer householdLimit,

        @Doc("The article of which the product is a variant; null in a rehearsal") @Nullable
        String articleId,

        @Doc("Empty if the variant has none") String size,
        @Doc("Empty if the variant has none") String colour,

        @Doc("All of the article's pictures, of which pictureUrl is the first")
        List<String> pictureUrls,

        @Doc("In a fair start: when entries begin") @Nullable
        Instant lobbyOpensAt,

        @Doc("In a fair start: how long a shopper has to claim their turn") @Nullable
        Integer claimSeconds) {}
