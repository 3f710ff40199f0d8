package io.seckill.server.auth;

import io.seckill.model.ErrorCode;
import io.seckill.model.account.CodePurpose;
import io.seckill.model.account.Language;
import io.seckill.model.account.ShopperAccount;
import io.seckill.model.account.SignUp;
import io.seckill.model.account.SignUpMode;
import io.seckill.server.platform.Inbox;
import io.seckill.server.platform.Refusal;
import io.seckill.server.web.Call;
import io.seckill.server.web.Routes;
import io.vertx.core.Future;
import java.time.Duration;

/** Opening an account that has a password. */
record SignUpRoutes(Inbox inbox, Shoppers shoppers, Passwords passwords, Quotas quotas, Codes codes, SignUpMode mode) {
    static final Refusal CLOSED = new Refusal(ErrorCode.SIGNUP_CLOSED);

    void addTo(Routes routes) {
        routes.add(SessionRoutes.entrance("/api/shoppers", "Sign up with a password")
                .body(SignUp.class)
                .answers(201, ShopperAccount.class)
                .refuses(ErrorCode.SIGNUP_CLOSED, ErrorCode.ALREADY_EXISTS, ErrorCode.VERIFICATION_FAILED)
                .async(this::signUp));
    }

    private Future<ShopperAccount> signUp(Call call) {
        if (mode == SignUpMode.CLOSED) {
            throw CLOSED;
        }
        SignUp request = call.body(SignUp.class);
        String phone = shoppers.phones().require(request.phone());
        Language language = SessionRoutes.language(call);
        boolean proves = mode == SignUpMode.VERIFIED;
        passwords.requireRoom();
        Future<?> admitted = proves
                ? codes.spend(call, CodePurpose.SIGN_UP, Contact.phone(phone), request.codeId(), request.code())
                : quotas.take("sign-ups", Quotas.ofAddress(call, "sign-ups", 500, Duration.ofSeconds(5)));
        return admitted.compose(_ -> inbox.submit(() -> shoppers.withPhone(phone)))
                .compose(known -> known.isPresent()
                        ? Future.failedFuture(Shoppers.taken(Contact.Kind.PHONE))
                        : passwords.hash(request.password()))
                .compose(hash -> inbox.submit(() -> shoppers.create(phone, proves, hash, language)));
    }
}
