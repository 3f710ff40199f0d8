package io.seckill.sim.bench;

import io.netty.handler.codec.http.QueryStringDecoder;
import io.seckill.sim.harness.HarnessFailure;
import io.vertx.ext.auth.otp.OtpKey;
import io.vertx.ext.auth.otp.impl.org.openauthentication.otp.OneTimePasswordAlgorithm;
import java.security.GeneralSecurityException;
import java.time.Instant;
import java.util.Map;

/** The part of the {@link Tour} in which shoppers come with the merchant's own accounts, and staff with an authenticator. */
record SignInTour(TimedClient client, IdentityProvider provider) {
    private static final String SECOND_FACTOR = "POST /api/admin/me/second-factor";
    private static final int STEP_SECONDS = 30;
    private static final int DIGITS = 6;

    void visit() throws GeneralSecurityException {
        client.call("POST /api/sessions/sso", "{'token':'" + provider.tokenOfNewCustomer() + "'}");
        connect();
        changeStaff();
    }

    private void connect() {
        client.call(
                "PUT /api/admin/sign-in/oidc",
                "{'name':'Bench','issuer':'" + provider.issuer() + "','clientId':'" + IdentityProvider.AUDIENCE + "'}");
        TimedClient.Answer start = client.navigate("GET /api/sessions/oidc/start", Map.of());
        new QueryStringDecoder(start.header("Location"))
                .parameters()
                .forEach((name, values) -> client.set(name, values.getFirst()));
        String back = client.navigate(
                        "GET /api/sessions/oidc/return?state={state}&code={nonce}",
                        Map.of("Cookie", start.header("Set-Cookie").split(";", 2)[0]))
                .header("Location");
        if (!back.equals("/")) {
            throw new HarnessFailure("A sign-in by OpenID Connect ended at " + back);
        }
        client.call("DELETE /api/admin/sign-in/oidc");
    }

    private void changeStaff() throws GeneralSecurityException {
        client.call("POST /api/admin/api-keys", "{'name':'New','role':'viewer'}")
                .keep("newKey", "/id");
        client.call("DELETE /api/admin/api-keys/{newKey}");
        client.call("POST /api/admin/staff", "{'username':'{unique}','password':'{password}','role':'viewer'}")
                .keep("member", "/id");
        client.call("PATCH /api/admin/staff/{member}", "{'role':'merchant'}");
        client.get("/api/admin/staff", "/api/admin/api-keys", "/api/admin/me", "/api/admin/sign-in-ways");
        client.call("POST /api/admin/sessions", "{'username':'{unique}','password':'{password}'}")
                .keep("refresh", "/refreshToken");
        client.call("POST /api/admin/sessions/refresh", "{'refreshToken':'{refresh}'}")
                .keep("token", "/accessToken");
        client.as("token");
        client.call("POST /api/admin/me/password", "{'currentPassword':'{password}','newPassword':'{password}'}")
                .keep("token", "/accessToken");
        useAuthenticator();
        client.call("DELETE /api/admin/sessions/current");
        client.as("key");
        client.call("DELETE /api/admin/staff/{member}/second-factor");
        client.call("DELETE /api/admin/staff/{member}");
    }

    private void useAuthenticator() throws GeneralSecurityException {
        client.get("/api/admin/me/second-factor");
        client.call("GET /api/admin/me/second-factor/new-key").keep("otpKey", "/secret");
        client.set(
                "otp",
                OneTimePasswordAlgorithm.generateOTP(
                        new OtpKey().setKey(client.fill("{otpKey}")).getKeyBytes(),
                        Instant.now().getEpochSecond() / STEP_SECONDS,
                        DIGITS,
                        false,
                        -1));
        String proof = "'password':'{password}','oneTimePassword':'{otp}'";
        client.call(SECOND_FACTOR, "{'secret':'{otpKey}'," + proof + "}")
                .keep("token", "/session/accessToken")
                .keep("otp", "/recovery/codes/0");
        client.call(SECOND_FACTOR + "/recovery-codes", "{" + proof + "}").keep("otp", "/codes/0");
        client.call(SECOND_FACTOR + "/removal", "{" + proof + "}");
    }
}
