package io.seckill.server.auth;

import io.seckill.model.ErrorCode;
import io.seckill.model.Session;
import io.seckill.model.account.CodePurpose;
import io.seckill.model.account.CodeRequest;
import io.seckill.model.account.CodeSent;
import io.seckill.model.account.PasswordReset;
import io.seckill.model.account.ShopperAccount;
import io.seckill.model.account.SignInOptions;
import io.seckill.model.account.SignUp;
import io.seckill.model.account.SignUpMode;
import io.seckill.model.staff.SignInWays;
import io.seckill.server.platform.Inbox;
import io.seckill.server.platform.Refusal;
import io.seckill.server.platform.SettingsException;
import io.seckill.server.web.Access;
import io.seckill.server.web.Call;
import io.seckill.server.web.Priority;
import io.seckill.server.web.Rendered;
import io.seckill.server.web.Route;
import io.seckill.server.web.Routes;
import io.vertx.core.Future;
import java.time.Duration;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Opening an account, and getting back into one with a code. */
record SignUpRoutes(
        Inbox inbox,
        Shoppers shoppers,
        Sessions sessions,
        Passwords passwords,
        Quotas quotas,
        SignUpMode mode,
        @Nullable Codes sender) {
    private static final Refusal CLOSED = new Refusal(ErrorCode.SIGNUP_CLOSED);

    SignUpRoutes {
        if (mode == SignUpMode.VERIFIED && sender == null) {
            throw new SettingsException(SmsWebhook.URL, "is needed when SECKILL_SIGNUP is verified");
        }
    }

    void addTo(Routes routes, SingleSignOn sso) {
        Supplier<SignInOptions> options = () -> new SignInOptions(
                mode,
                sender != null,
                shoppers.phones().region(),
                sso.enabled(),
                sso.signInUrl(),
                false,
                java.util.List.of(),
                null);
        routes.add(Route.get("/api/admin/sign-in-ways", "Whether shoppers have a way in")
                .answers(200, SignInWays.class)
                .blocking(call -> new SignInWays(options.get(), shoppers.any())));
        routes.add(Route.get("/api/sign-in-options", "The ways of signing in that are on")
                .access(Access.PUBLIC)
                .priority(Priority.ENTER)
                .answers(200, SignInOptions.class)
                .answersEmpty(304)
                .direct(call -> call.json(Rendered.of(options.get()))));
        routes.add(SessionRoutes.entrance("/api/shoppers", "Sign up")
                .body(SignUp.class)
                .answers(201, ShopperAccount.class)
                .refuses(ErrorCode.SIGNUP_CLOSED, ErrorCode.ALREADY_EXISTS, ErrorCode.VERIFICATION_FAILED)
                .async(this::signUp));
        routes.add(SessionRoutes.entrance("/api/verification-codes", "Send a code to a mobile number")
                .body(CodeRequest.class)
                .answers(202, CodeSent.class)
                .refuses(ErrorCode.SIGNUP_CLOSED, ErrorCode.WRONG_STATE)
                .async(this::sendCode));
        routes.add(SessionRoutes.entrance(
                        "/api/password-resets",
                        "Set a password with a code, which ends every session and starts a new one")
                .body(PasswordReset.class)
                .answers(200, Session.class)
                .refuses(ErrorCode.VERIFICATION_FAILED, ErrorCode.WRONG_STATE)
                .async(this::reset));
    }

    private Future<ShopperAccount> signUp(Call call) {
        if (mode == SignUpMode.CLOSED) {
            throw CLOSED;
        }
        SignUp request = call.body(SignUp.class);
        String phone = shoppers.phones().require(request.phone());
        passwords.requireRoom();
        Future<Void> admitted = mode == SignUpMode.OPEN
                ? quotas.take("sign-ups", Quotas.ofAddress(call, "sign-ups", 500, Duration.ofSeconds(5)))
                : codes().spend(
                                CodePurpose.SIGN_UP,
                                phone,
                                required("codeId", request.codeId()),
                                required("code", request.code()));
        return admitted.compose(_ -> inbox.submit(() -> shoppers.withPhone(phone)))
                .compose(known ->
                        known.isPresent() ? Future.failedFuture(Shoppers.taken()) : passwords.hash(request.password()))
                .compose(hash -> inbox.submit(() -> shoppers.create(phone, hash)));
    }

    private Future<CodeSent> sendCode(Call call) {
        CodeRequest request = call.body(CodeRequest.class);
        String phone = shoppers.phones().require(request.phone());
        if (request.purpose() == CodePurpose.PASSWORD_RESET) {
            Codes codes = codes();
            return inbox.submit(() -> resettable(phone))
                    .compose(account -> codes.sendForReset(call, phone, account.isPresent()));
        }
        return switch (mode) {
            case VERIFIED -> codes().sendForSignUp(call, phone);
            case OPEN -> throw new Refusal(ErrorCode.WRONG_STATE, "Signing up needs no code here");
            case CLOSED -> throw CLOSED;
        };
    }

    private Future<Session> reset(Call call) {
        PasswordReset request = call.body(PasswordReset.class);
        String phone = shoppers.phones().require(request.phone());
        passwords.requireRoom();
        return codes().spend(CodePurpose.PASSWORD_RESET, phone, request.codeId(), request.code())
                .compose(_ -> passwords.hash(request.newPassword()))
                .compose(hash -> inbox.submit(
                        () -> shoppers.replacePassword(resettable(phone).orElseThrow(() -> Codes.WRONG), hash)))
                .compose(account -> sessions.startInBrowser(call, account));
    }

    /** A shopper from the identity provider gets no password here, which would be a way round that provider. */
    private Optional<Credentials> resettable(String phone) {
        return shoppers.withPhone(phone).filter(account -> account.passwordHash() != null);
    }

    private Codes codes() {
        if (sender == null) {
            throw new Refusal(ErrorCode.WRONG_STATE, "This shop sends no codes");
        }
        return sender;
    }

    private static String required(String field, @Nullable String value) {
        if (value == null) {
            throw Refusal.badField(field, "is required: ask /api/verification-codes for a code first");
        }
        return value;
    }
}
