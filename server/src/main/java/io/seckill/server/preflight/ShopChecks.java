package io.seckill.server.preflight;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.seckill.model.Json;
import io.seckill.model.account.SignInOptions;
import io.seckill.model.account.SignUpMode;
import io.seckill.model.payment.PayWith;
import io.seckill.model.payment.PaymentReadiness;
import io.seckill.model.sale.Allocation;
import io.seckill.model.sale.Finding;
import io.seckill.model.sale.Finding.Code;
import io.seckill.model.staff.SignInWays;
import io.seckill.server.ledger.SaleRow;
import io.seckill.server.sale.Listing;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Whether a sale's shoppers can sign in, learn that they have won, and pay. Each supplier may await. */
public record ShopChecks(Function<SaleRow, Till> till, Supplier<SignInWays> signIn, Supplier<Reach> reach) {
    /** How long a shopper waits for a mail where no payment window says so. */
    private static final int PATIENCE_SECONDS = 600;

    /** How a sale could be paid, the address to which payers come back, and whether the shop has stated that or it is a guess. */
    public record Till(PaymentReadiness readiness, String publicUrl, boolean hasPublicUrl) {}

    /** Whether any channel to shoppers works, and the mail server's rate if mail is set up and has a stated one. */
    public record Reach(boolean tellsWinners, @Nullable Integer mailsPerSecond) {}

    List<Finding> of(List<Listing> sales, long expectedShoppers) {
        SaleRow cheapest = sales.stream()
                .map(Listing::row)
                .min(Comparator.comparingLong(SaleRow::priceMinor))
                .orElseThrow();
        return List.of(
                payment(cheapest, till.apply(cheapest)),
                entry(signIn.get()),
                notices(cheapest, reach.get(), expectedShoppers));
    }

    static Finding payment(SaleRow sale, Till till) {
        PaymentReadiness readiness = till.readiness;
        if (readiness.gap() != null) {
            return switch (readiness.gap()) {
                case NO_METHOD -> Code.NO_WAY_TO_PAY.found("Neither a payment provider nor a checkout is set up");
                case CURRENCY -> Code.CURRENCY_NOT_TAKEN.found("No payment provider takes %s", sale.currency());
                case TOO_SMALL ->
                    Code.UNDER_SMALLEST_CHARGE.found(
                            "The price of %s minor units is under the smallest charge, %s",
                            sale.priceMinor(), requireNonNull(readiness.smallestMinor()));
            };
        }
        if (!till.hasPublicUrl && !readiness.methods().contains(PayWith.DEMO)) {
            return Code.NO_PUBLIC_URL.found(
                    "Payers would be sent back to %s; state the shop's public URL", till.publicUrl);
        }
        if (readiness.test()) {
            return Code.PRETEND_PAYMENTS.found("Test keys or the pretend checkout are in use, which take no money");
        }
        return Code.PAYABLE.found(
                "Winners can pay by %s",
                readiness.methods().stream().map(Json::name).collect(Collectors.joining(", ")));
    }

    private static Finding entry(SignInWays ways) {
        SignInOptions options = ways.options();
        boolean codes = options.emailCodes() || !options.smsCountries().isEmpty();
        boolean signUp = options.signUp() == SignUpMode.OPEN || (options.signUp() == SignUpMode.VERIFIED && codes);
        if (signUp || options.sso() || options.oidcName() != null) {
            return Code.SIGN_IN_OPEN.found("New shoppers can sign in");
        }
        return ways.anyShopper()
                ? Code.SIGN_UP_CLOSED.found(
                        "Sign-up is closed or has no way to send codes, so only shoppers who have an account can buy")
                : Code.NO_SIGN_IN.found(
                        "Nobody can sign in: nobody can sign up, and there is no account and no single sign-on");
    }

    static Finding notices(SaleRow sale, Reach reach, long expectedShoppers) {
        if (!reach.tellsWinners) {
            // In a fair start it is the open page that calls a shopper to their turn.
            return sale.waitlistEndsAt() != null && sale.allocation() != Allocation.FAIR_START
                    ? Code.WAITING_WINNERS_NOT_TOLD.found(
                            "Nothing tells those who win a draw or a turn on the waitlist")
                    : Code.WINNERS_NOT_TOLD.found("No mail, SMS or webhook tells winners");
        }
        long seconds = reach.mailsPerSecond == null ? 0 : Math.ceilDiv(expectedShoppers, reach.mailsPerSecond);
        int patience = requireNonNullElse(sale.paymentWindowSeconds(), PATIENCE_SECONDS);
        return seconds > patience
                ? Code.MAIL_TOO_SLOW.found(
                        "A mail to each of %s shoppers takes %s s, and they can wait %s s",
                        expectedShoppers, seconds, patience)
                : Code.WINNERS_TOLD.found("Winners are told");
    }
}
