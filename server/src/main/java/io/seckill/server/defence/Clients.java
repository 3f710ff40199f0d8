package io.seckill.server.defence;

import io.seckill.model.ErrorCode;
import io.seckill.model.Ids;
import io.seckill.server.platform.Refusal;
import io.seckill.server.web.Call;
import io.seckill.server.web.Caller;
import io.seckill.server.web.IpAddress;
import java.util.function.LongPredicate;
import org.jspecify.annotations.Nullable;

/** Says whose allowance a call spends. */
final class Clients {
    private static final Refusal UNREADABLE =
            new Refusal(ErrorCode.MALFORMED_REQUEST, "X-Forwarded-For does not name the client by an IP address");

    private final LongPredicate isRehearsal;

    /** The predicate takes a sale's id. */
    Clients(LongPredicate isRehearsal) {
        this.isRehearsal = isRehearsal;
    }

    /** A guard: no ban or limit could hold a client who has no address. */
    static @Nullable Refusal refuseUnreadable(Call call) {
        return call.client().equals(IpAddress.UNREADABLE) ? UNREADABLE : null;
    }

    /** By the token where one was checked, and otherwise by the hidden sale that the call is about. */
    boolean rehearses(Call call) {
        if (call.caller() != null) {
            return call.caller() instanceof Caller.Shopper shopper && shopper.rehearses();
        }
        long saleId = call.saleId();
        return saleId != Ids.NONE && isRehearsal.test(saleId);
    }

    /** Every rehearsal numbers its shoppers from 1, so the number alone would not tell them apart. */
    static long key(Caller caller) {
        return caller instanceof Caller.Shopper shopper && shopper.rehearses()
                ? Buckets.mix(shopper.rehearsalId()) + shopper.id()
                : caller.id();
    }
}
