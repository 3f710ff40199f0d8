package io.seckill.model.sale;

import io.seckill.model.Doc;
import io.seckill.model.Limit;
import io.seckill.model.WhenAbsent;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The terms of a sale, as a merchant sets them. */
public record NewSale(
        String productId,
        @Limit(max = Limit.MAX_MONEY_MINOR) long priceMinor,
        @Limit(min = 1, max = NewSale.MAX_STOCK) int stock,
        Instant startsAt,
        Instant endsAt,

        @Doc("An IANA zone, in which people read the times") @WhenAbsent("\"UTC\"")
        String zone,

        @Limit(min = 1, max = NewSale.MAX_QUANTITY) @WhenAbsent("1")
        int maxQuantity,

        @Doc("Null holds an order until it is paid or cancelled. For a draw the default is 24 hours")
        @Limit(min = 5, max = NewSale.MAX_WINDOW_SECONDS)
        @WhenAbsent("600")
        @Nullable
        Integer paymentWindowSeconds,

        @Doc("After this many expired or cancelled holds a shopper cannot buy again")
        @Limit(min = 1, max = 1000)
        @WhenAbsent("3")
        int maxLapsedHolds,

        @WhenAbsent("\"image\"") CaptchaKind captcha,
        @WhenAbsent("false") boolean requiresAddress,
        @Nullable String campaignId,

        @Doc("The size, in a campaign of sizes; by default the product's size and colour")
        @Limit(min = 1, max = 60)
        @Nullable
        String option,

        @Doc("A draft freezes no stock and is hidden from shoppers") @WhenAbsent("false")
        boolean draft,

        @Doc("A demo sale does not keep a simulation from starting") @WhenAbsent("false")
        boolean demo,

        @WhenAbsent("\"first_come\"") Allocation allocation,

        @Doc("Whether shoppers can wait for units that come back; a draw and a fair start always have a waitlist")
        @WhenAbsent("false")
        boolean waitlist,

        @Doc("When the waitlist closes: by default at endsAt, or for a draw 7 days after it") @Nullable
        Instant waitlistEndsAt,

        @Doc("For a draw: names a public value that nobody can know before the close, such as a lottery's numbers")
        @Limit(min = 1, max = 200)
        @Nullable
        String outsideSource,

        @Doc(
                "That of priceMinor: by default the product's, and in an edit the sale's own. Only a draft's can differ from its product's")
        @Limit(min = 3, max = 3)
        @Nullable
        String currency,

        @Doc("Who is shown the sale and who may enter it") @WhenAbsent("{}")
        SaleAccess access,

        @Doc("For a fair start: when entries begin; by default 15 minutes before startsAt, or now") @Nullable
        Instant lobbyOpensAt,

        @Doc("For a fair start: how long a shopper has to claim their turn; 90 by default")
        @Limit(min = NewSale.MIN_CLAIM_SECONDS, max = NewSale.MAX_CLAIM_SECONDS)
        @Nullable
        Integer claimSeconds) {
    public static final int CLAIM_SECONDS = 90;
    public static final int MIN_CLAIM_SECONDS = 2;
    public static final int MAX_CLAIM_SECONDS = 3600;
    public static final Duration LOBBY = Duration.ofMinutes(15);
    public static final int MAX_STOCK = 10_000_000;
    public static final int MAX_QUANTITY = 100;
    public static final int MAX_WINDOW_SECONDS = 30 * 24 * 3600;

    public static final int DRAW_WINDOW_SECONDS = 24 * 3600;

    /** What can still be corrected once a sale has started. */
    public static final List<String> CORRECTABLE =
            List.of("priceMinor", "endsAt", "waitlistEndsAt", "captcha", "paymentWindowSeconds", "access");

    /** With a fair start's defaults, if it is one. */
    public NewSale(
            String productId,
            long priceMinor,
            int stock,
            Instant startsAt,
            Instant endsAt,
            String zone,
            int maxQuantity,
            @Nullable Integer paymentWindowSeconds,
            int maxLapsedHolds,
            CaptchaKind captcha,
            boolean requiresAddress,
            @Nullable String campaignId,
            @Nullable String option,
            boolean draft,
            boolean demo,
            Allocation allocation,
            boolean waitlist,
            @Nullable Instant waitlistEndsAt,
            @Nullable String outsideSource,
            @Nullable String currency,
            SaleAccess access) {
        this(
                productId,
                priceMinor,
                stock,
                startsAt,
                endsAt,
                zone,
                maxQuantity,
                paymentWindowSeconds,
                maxLapsedHolds,
                captcha,
                requiresAddress,
                campaignId,
                option,
                draft,
                demo,
                allocation,
                waitlist,
                waitlistEndsAt,
                outsideSource,
                currency,
                access,
                null,
                null);
    }

    /** A scheduled sale with the default terms. */
    public static NewSale of(String productId, long priceMinor, int stock, Instant startsAt, Instant endsAt) {
        return new NewSale(
                productId,
                priceMinor,
                stock,
                startsAt,
                endsAt,
                "UTC",
                1,
                600,
                3,
                CaptchaKind.IMAGE,
                false,
                null,
                null,
                false,
                false,
                Allocation.FIRST_COME,
                false,
                null,
                null,
                null,
                SaleAccess.OPEN);
    }

    public NewSale withPaymentWindow(@Nullable Integer seconds) {
        return with(seconds, campaignId, option, demo, currency);
    }

    public NewSale asDemo() {
        return with(paymentWindowSeconds, campaignId, option, true, currency);
    }

    public NewSale withCurrency(@Nullable String code) {
        return with(paymentWindowSeconds, campaignId, option, demo, code);
    }

    public NewSale placed(@Nullable String inCampaign, @Nullable String asOption) {
        return with(paymentWindowSeconds, inCampaign, asOption, demo, currency);
    }

    /** Null stands for the default. */
    public NewSale asFairStart(@Nullable Instant opensAt, @Nullable Integer secondsToClaim) {
        return new NewSale(
                productId,
                priceMinor,
                stock,
                startsAt,
                endsAt,
                zone,
                maxQuantity,
                paymentWindowSeconds,
                maxLapsedHolds,
                captcha,
                requiresAddress,
                campaignId,
                option,
                draft,
                demo,
                Allocation.FAIR_START,
                waitlist,
                waitlistEndsAt,
                outsideSource,
                currency,
                access,
                opensAt,
                secondsToClaim);
    }

    private NewSale with(
            @Nullable Integer seconds,
            @Nullable String inCampaign,
            @Nullable String asOption,
            boolean isDemo,
            @Nullable String code) {
        return new NewSale(
                productId,
                priceMinor,
                stock,
                startsAt,
                endsAt,
                zone,
                maxQuantity,
                seconds,
                maxLapsedHolds,
                captcha,
                requiresAddress,
                inCampaign,
                asOption,
                draft,
                isDemo,
                allocation,
                waitlist,
                waitlistEndsAt,
                outsideSource,
                code,
                access,
                lobbyOpensAt,
                claimSeconds);
    }
}
