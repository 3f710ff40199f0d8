package io.seckill.server.payment;

import io.seckill.model.payment.PayWith;
import io.seckill.model.payment.PaymentGap;
import io.seckill.model.payment.PaymentReadiness;
import io.seckill.model.provider.ProviderName;
import io.seckill.server.payment.provider.Device;
import io.seckill.server.payment.provider.Providers;
import io.seckill.server.platform.Refusal;
import java.util.List;
import java.util.OptionalLong;
import java.util.stream.Stream;

/** Which ways of paying fit an amount. It answers from memory. */
public record Methods(Providers providers, Checkout checkout) {

    /** Whether a real sale at this price could be paid, from some device. */
    public PaymentReadiness readiness(long priceMinor, String currency) {
        List<Payee> all = all().toList();
        List<Payee> fitting =
                all.stream().filter(payee -> payee.takes(priceMinor, currency)).toList();
        if (!fitting.isEmpty()) {
            return new PaymentReadiness(
                    fitting.stream().map(Payee::name).toList(),
                    null,
                    null,
                    fitting.stream().anyMatch(Payee::isTest));
        }
        OptionalLong smallest = all.stream()
                .flatMapToLong(payee -> payee.smallestChargeMinor(currency).stream())
                .min();
        return smallest.isPresent()
                ? new PaymentReadiness(List.of(), PaymentGap.TOO_SMALL, smallest.getAsLong(), false)
                : new PaymentReadiness(
                        List.of(), all.isEmpty() ? PaymentGap.NO_METHOD : PaymentGap.CURRENCY, null, false);
    }

    List<PayWith> onOffer(long totalMinor, String currency, Device device) {
        return all().filter(payee -> payee.takes(totalMinor, currency) && payee.worksOn(device, currency))
                .map(Payee::name)
                .toList();
    }

    /** Refuses one that is not set up, or does not fit. */
    Payee choose(PayWith name, String currency, Device device) {
        Payee chosen = all().filter(payee -> payee.name() == name)
                .findFirst()
                .orElseThrow(() -> Refusal.badField("provider", "is not set up in this shop"));
        if (!chosen.worksOn(device, currency)) {
            throw Refusal.badField("provider", "does not take " + currency + " on this device");
        }
        return chosen;
    }

    /** A checkout adds its own delivery fee and tax, so the shop's count only where a built-in provider can be used. */
    boolean pricesDelivery(String currency) {
        return providers.all().stream()
                .anyMatch(provider -> provider.smallestChargeMinor(currency).isPresent());
    }

    static PayWith of(ProviderName provider) {
        return PayWith.valueOf(provider.name());
    }

    private Stream<Payee> all() {
        return Stream.concat(
                providers.all().stream().map(Payee.BuiltIn::new),
                checkout.method().stream().map(Payee.OwnPage::new));
    }
}
