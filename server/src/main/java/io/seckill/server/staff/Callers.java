package io.seckill.server.staff;

import io.seckill.model.ErrorCode;
import io.seckill.server.platform.Refusal;
import io.seckill.server.web.Admission;
import io.seckill.server.web.Call;
import io.seckill.server.web.Caller;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Who is calling: an API key, a member of staff or a shopper. Staff who owe an authenticator can only set one up. */
public record Callers(ApiKeys keys, Admission.Authenticator sessions, SecondFactors factors)
        implements Admission.Authenticator {
    private static final Refusal MISSING = new Refusal(ErrorCode.SECOND_FACTOR_MISSING);
    private static final Set<String> WHILE_ENROLLING =
            Set.of("/api/admin/me", SecondFactorRoutes.OWN, SecondFactorRoutes.OWN + "/new-key", ChangeLog.SIGN_OUT);

    @Override
    public @Nullable Caller identify(Call call) {
        Caller key = keys.identify(call);
        if (key != null) {
            return key;
        }
        Caller caller = sessions.identify(call);
        return caller instanceof Caller.Staff member
                        && factors.owedBy(member)
                        && !WHILE_ENROLLING.contains(call.route().path())
                ? null
                : caller;
    }

    @Override
    public @Nullable Refusal explain(Call call) {
        return call.route().access().forStaff() && sessions.identify(call) != null ? MISSING : sessions.explain(call);
    }
}
