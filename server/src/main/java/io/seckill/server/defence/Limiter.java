package io.seckill.server.defence;

import io.seckill.model.ErrorCode;
import io.seckill.model.defence.LimitScope;
import io.seckill.server.platform.Refusal;
import io.seckill.server.web.Access;
import io.seckill.server.web.Call;
import io.seckill.server.web.Caller;
import org.jspecify.annotations.Nullable;

/** Holds each call to its route's rate limits. A call takes a token from all of its buckets or from none. */
final class Limiter {
    private static final Refusal FOR_A_SECOND = new Refusal(ErrorCode.RATE_LIMITED);

    /** Keeps those with no good token out of the buckets of their signed-in neighbours. */
    private static final long STRANGER = 0x5bd1e9955bd1e995L;

    private final Buckets buckets;
    private final Rules rules;
    private final Violations violations;

    Limiter(Buckets buckets, Rules rules, Violations violations) {
        this.buckets = buckets;
        this.rules = rules;
        this.violations = violations;
    }

    /** The caller is null for a call that has no token, or none that is good for its route. */
    @Nullable
    Refusal check(Call call, @Nullable Caller caller, boolean rehearses) {
        // With no token there is no telling a rehearsal's readers apart, and its sale's id is a secret.
        return rehearses && caller == null ? null : take(call, caller, rehearses, rules.of(call.route()), 0);
    }

    private @Nullable Refusal take(Call call, @Nullable Caller caller, boolean rehearses, Rule[] list, int index) {
        if (index == list.length) {
            return null;
        }
        Rule rule = list[index];
        Rule.InForce limit = rule.inForce();
        if (limit.unlimited() || (caller == null && !appliesToStrangers(rule))) {
            return take(call, caller, rehearses, list, index + 1);
        }
        boolean crowded = rule.scope == LimitScope.ADDRESS && !rehearses && call.mayBeProxy();
        Buckets.Shape shape = crowded ? limit.forProxy() : limit.usual();
        long key = key(call, caller, rule.scope, rehearses, crowded);
        int waitSeconds = buckets.take(shape, key, call.startNanos());
        if (waitSeconds > 0) {
            // A shared bucket that runs dry is no fault of the shopper who finds it so.
            if (!rehearses && rule.scope == (caller == null ? LimitScope.ADDRESS : LimitScope.SHOPPER)) {
                violations.count(call, caller);
            }
            return refusal(waitSeconds);
        }
        Refusal refusal = take(call, caller, rehearses, list, index + 1);
        if (refusal != null) {
            buckets.giveBack(shape, key);
        }
        return refusal;
    }

    private static boolean appliesToStrangers(Rule rule) {
        return rule.scope == LimitScope.ADDRESS
                || (rule.scope == LimitScope.ROUTE && rule.route.access() == Access.PUBLIC);
    }

    private static long key(Call call, @Nullable Caller caller, LimitScope scope, boolean rehearses, boolean crowded) {
        if (scope == LimitScope.ROUTE) {
            return rehearses ? 1 : 0;
        }
        if (caller == null) {
            return call.client().groupKey() ^ STRANGER;
        }
        // Where one address stands for many, each who is signed in counts as an address of their own.
        return scope == LimitScope.SHOPPER || rehearses || crowded
                ? Clients.key(caller)
                : call.client().groupKey();
    }

    private static Refusal refusal(int waitSeconds) {
        return waitSeconds == 1 ? FOR_A_SECOND : new Refusal(FOR_A_SECOND.problem(), waitSeconds);
    }
}
