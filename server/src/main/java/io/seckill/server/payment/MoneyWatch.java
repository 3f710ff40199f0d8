package io.seckill.server.payment;

import io.seckill.model.Json;
import io.seckill.model.live.Trouble;
import io.seckill.server.payment.provider.Provider;
import io.seckill.server.payment.provider.Providers;
import io.seckill.server.platform.Database;
import io.seckill.server.platform.Troubles;
import java.time.Duration;

/** Tells staff of money that waits for them: failed refunds, open disputes, and what a comparison could not explain. */
record MoneyWatch(Database database, Providers providers, Troubles troubles) {

    static final Duration PERIOD = Duration.ofSeconds(5);

    void look() {
        for (Provider provider : providers.all()) {
            String name = Json.name(provider.name());
            tell(
                    new Trouble(Trouble.Kind.PAYMENTS_UNEXPLAINED, name),
                    "SELECT unexplained FROM payment_comparisons WHERE provider = '" + name
                            + "' AND content IS NOT NULL ORDER BY day DESC");
        }
        if (!providers.all().isEmpty()) {
            tell(
                    new Trouble(Trouble.Kind.REFUND_FAILED, null),
                    "SELECT 1 FROM refunds WHERE state = 'failed' AND owed_minor > 0");
            tell(new Trouble(Trouble.Kind.PAYMENT_DISPUTED, null), "SELECT 1 FROM disputes WHERE state = 'open'");
        }
    }

    private void tell(Trouble trouble, String query) {
        if (database.call(sql -> sql.number(query + " LIMIT 1")) > 0) {
            troubles.note(trouble, PERIOD.multipliedBy(3));
        } else {
            troubles.clear(trouble);
        }
    }
}
