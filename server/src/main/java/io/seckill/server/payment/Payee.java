package io.seckill.server.payment;

import io.seckill.model.payment.PayWith;
import io.seckill.model.provider.ProviderMode;
import io.seckill.server.payment.provider.Device;
import io.seckill.server.payment.provider.Provider;
import java.util.OptionalLong;

/** Whoever takes a shopper's money, as far as offering it goes. Only a built-in one can also be asked, closed, refunded and listed. */
sealed interface Payee {

    PayWith name();

    /** Empty if it does not take the currency. */
    OptionalLong smallestChargeMinor(String currency);

    boolean worksOn(Device device, String currency);

    /** Whether it moves no real money. */
    boolean isTest();

    default boolean takes(long totalMinor, String currency) {
        return totalMinor >= smallestChargeMinor(currency).orElse(Long.MAX_VALUE);
    }

    record BuiltIn(Provider provider) implements Payee {
        @Override
        public PayWith name() {
            return Methods.of(provider.name());
        }

        @Override
        public OptionalLong smallestChargeMinor(String currency) {
            return provider.smallestChargeMinor(currency);
        }

        @Override
        public boolean worksOn(Device device, String currency) {
            return provider.method(currency, device).isPresent();
        }

        @Override
        public boolean isTest() {
            return provider.mode() == ProviderMode.TEST;
        }
    }

    /** The merchant's own checkout or the pretend one: a page that the shopper is sent to, and that reports back. */
    record OwnPage(PayWith name) implements Payee {
        @Override
        public OptionalLong smallestChargeMinor(String currency) {
            return OptionalLong.of(0);
        }

        @Override
        public boolean worksOn(Device device, String currency) {
            return true;
        }

        @Override
        public boolean isTest() {
            return name == PayWith.DEMO;
        }
    }
}
