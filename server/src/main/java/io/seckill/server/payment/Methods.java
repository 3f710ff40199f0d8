package io.seckill.server.payment;

import io.seckill.model.payment.PayWith;
import io.seckill.model.payment.PaymentGap;
import io.seckill.model.payment.PaymentReadiness;
import io.seckill.model.provider.ProviderMode;
import io.seckill.model.provider.ProviderName;
import io.seckill.server.payment.provider.Device;
import io.seckill.server.payment.provider.Provider;
import io.seckill.server.payment.provider.Providers;
import java.util.List;
import java.util.OptionalLong;
import java.util.stream.Stream;

/** Which ways of paying fit an amount. It answers from memory. */
public record Methods(Providers providers, Checkout checkout) {

    /** Whether a real sale at this price could be paid, from some device. */
    public PaymentReadiness readiness(long priceMinor, String currency) {
        List<Provider> all = providers.all();
        List<Provider> fitting = all.stream()
                .filter(provider -> takes(provider, priceMinor, currency))
                .toList();
        List<PayWith> methods = withCheckout(fitting.stream());
        OptionalLong smallest = all.stream()
                .flatMapToLong(provider -> provider.smallestChargeMinor(currency).stream())
                .min();
        if (methods.isEmpty()) {
            return smallest.isPresent()
                    ? new PaymentReadiness(methods, PaymentGap.TOO_SMALL, smallest.getAsLong(), false)
                    : new PaymentReadiness(
                            methods, all.isEmpty() ? PaymentGap.NO_METHOD : PaymentGap.CURRENCY, null, false);
        }
        boolean test = methods.contains(PayWith.DEMO)
                || fitting.stream().anyMatch(provider -> provider.mode() == ProviderMode.TEST);
        return new PaymentReadiness(methods, null, null, test);
    }

    List<PayWith> onOffer(long totalMinor, String currency, Device device) {
        return withCheckout(providers.all().stream()
                .filter(provider -> takes(provider, totalMinor, currency)
                        && provider.method(currency, device).isPresent()));
    }

    /** A checkout adds its own delivery fee and tax, so the shop's count only where a built-in provider can be used. */
    boolean pricesDelivery(String currency) {
        return providers.all().stream()
                .anyMatch(provider -> provider.smallestChargeMinor(currency).isPresent());
    }

    static boolean takes(Provider provider, long totalMinor, String currency) {
        return totalMinor >= provider.smallestChargeMinor(currency).orElse(Long.MAX_VALUE);
    }

    static PayWith of(ProviderName provider) {
        return PayWith.valueOf(provider.name());
    }

    static boolean builtIn(PayWith method) {
        return method != PayWith.CHECKOUT && method != PayWith.DEMO;
    }

    private List<PayWith> withCheckout(Stream<Provider> builtIn) {
        return Stream.concat(builtIn.map(provider -> of(provider.name())), checkout.method().stream())
                .toList();
    }
}
