package io.seckill.model.client;

import io.seckill.model.account.CodeSettings;
import io.seckill.model.account.OidcSetup;
import io.seckill.model.account.OidcStatus;
import io.seckill.model.staff.AuthenticatorKey;
import io.seckill.model.staff.BothFactors;
import io.seckill.model.staff.Enrolled;
import io.seckill.model.staff.Enrolment;
import io.seckill.model.staff.RecoveryCodes;
import io.seckill.model.staff.SecondFactorRule;
import io.seckill.model.staff.SecondFactorStatus;

/** How shoppers and staff sign in. */
public final class SignInApi {
    private static final String CODES = "/sign-in/codes";
    private static final String OIDC = "/sign-in/oidc";
    private static final String OWN_FACTOR = "/me/second-factor";

    private final Transport transport;

    SignInApi(Transport transport) {
        this.transport = transport;
    }

    public CodeSettings codes() {
        return transport.get(CODES, CodeSettings.class);
    }

    public CodeSettings setCodes(CodeSettings settings) {
        return transport.send("PATCH", CODES, settings, CodeSettings.class);
    }

    public OidcStatus oidc() {
        return transport.get(OIDC, OidcStatus.class);
    }

    public OidcStatus setOidc(OidcSetup setup) {
        return transport.send("PUT", OIDC, setup, OidcStatus.class);
    }

    public void removeOidc() {
        transport.send("DELETE", OIDC, null);
    }

    public SecondFactorStatus secondFactor() {
        return transport.get(OWN_FACTOR, SecondFactorStatus.class);
    }

    public AuthenticatorKey newAuthenticatorKey() {
        return transport.get(OWN_FACTOR + "/new-key", AuthenticatorKey.class);
    }

    /** Ends the caller's other sessions; this client stays signed in. */
    public RecoveryCodes enrol(Enrolment enrolment) {
        Enrolled enrolled = transport.send("POST", OWN_FACTOR, enrolment, Enrolled.class);
        transport.use(enrolled.session().accessToken(), enrolled.session().refreshToken());
        return enrolled.recovery();
    }

    public RecoveryCodes replaceRecoveryCodes(BothFactors proof) {
        return transport.send("POST", OWN_FACTOR + "/recovery-codes", proof, RecoveryCodes.class);
    }

    public void removeOwnSecondFactor(BothFactors proof) {
        transport.send("POST", OWN_FACTOR + "/removal", proof);
    }

    /** For a member who has lost their authenticator and their recovery codes. */
    public void removeSecondFactor(String staffId) {
        transport.send("DELETE", "/staff/" + Transport.segment(staffId) + "/second-factor", null);
    }

    public void requireSecondFactor(boolean required) {
        transport.send("PUT", "/sign-in/second-factor", new SecondFactorRule(required));
    }
}
