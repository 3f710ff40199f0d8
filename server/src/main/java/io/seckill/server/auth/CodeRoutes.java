package io.seckill.server.auth;

import static java.util.Objects.requireNonNullElseGet;

import io.seckill.model.ErrorCode;
import io.seckill.model.Session;
import io.seckill.model.account.CodePurpose;
import io.seckill.model.account.CodeRequest;
import io.seckill.model.account.CodeSent;
import io.seckill.model.account.ContactProof;
import io.seckill.model.account.Language;
import io.seckill.model.account.PasswordReset;
import io.seckill.model.account.ShopperAccount;
import io.seckill.model.account.SignUpMode;
import io.seckill.model.captcha.ProofOfWork;
import io.seckill.server.platform.Inbox;
import io.seckill.server.platform.Refusal;
import io.seckill.server.web.Access;
import io.seckill.server.web.Call;
import io.seckill.server.web.Priority;
import io.seckill.server.web.RateLimit;
import io.seckill.server.web.Route;
import io.seckill.server.web.Routes;
import io.vertx.core.Future;
import io.vertx.core.http.HttpHeaders;

/** Asking for a code, and using one to reset a password or to prove an address. */
record CodeRoutes(
        Inbox inbox,
        Shoppers shoppers,
        Sessions sessions,
        Passwords passwords,
        Codes codes,
        CodeLimits limits,
        SignUpMode mode) {
    static final String PATH = "/api/verification-codes";
    static final String WORK_PATH = "/api/proof-of-work";

    void addTo(Routes routes) {
        routes.add(SessionRoutes.entrance(PATH, "Send a code to an email address or a mobile number")
                .body(CodeRequest.class)
                .answers(202, CodeSent.class)
                .refuses(ErrorCode.SIGNUP_CLOSED, ErrorCode.WRONG_STATE, ErrorCode.WORK_REQUIRED)
                .async(this::send));
        routes.add(
                Route.get(WORK_PATH, "A challenge, whose solution pays for one code while the shop is near its limit")
                        .access(Access.PUBLIC)
                        .priority(Priority.ENTER)
                        .limit(SessionRoutes.CROWDED_ADDRESS)
                        .answers(200, ProofOfWork.class)
                        .direct(call -> call.header(HttpHeaders.CACHE_CONTROL, "no-store")
                                .json(200, limits.challenge())));
        routes.add(SessionRoutes.entrance(
                        "/api/password-resets",
                        "Set a password with a code, which ends every session and starts a new one")
                .body(PasswordReset.class)
                .answers(200, Session.class)
                .refuses(ErrorCode.VERIFICATION_FAILED, ErrorCode.WRONG_STATE)
                .async(this::reset));
        routes.add(Route.post("/api/me/contacts", "Add, replace or prove the account's email address or number")
                .priority(Priority.ENTER)
                .limit(RateLimit.perShopper(0.1, 20))
                .body(ContactProof.class)
                .answers(200, ShopperAccount.class)
                .refuses(ErrorCode.VERIFICATION_FAILED, ErrorCode.ALREADY_EXISTS)
                .async(this::prove));
    }

    private Future<CodeSent> send(Call call) {
        CodeRequest request = call.body(CodeRequest.class);
        Contact to = Contact.named(shoppers.phones(), request.phone(), request.email());
        CodePurpose purpose = request.purpose();
        if (purpose != CodePurpose.SIGN_IN && to.kind() == Contact.Kind.EMAIL) {
            throw Refusal.badField("purpose", "must be sign_in for an email address");
        } else if (purpose == CodePurpose.SIGN_UP && mode != SignUpMode.VERIFIED) {
            throw mode == SignUpMode.CLOSED
                    ? SignUpRoutes.CLOSED
                    : new Refusal(ErrorCode.WRONG_STATE, "Signing up needs no code here");
        }
        codes.requireWayTo(to);
        Language language = requireNonNullElseGet(request.language(), () -> SessionRoutes.language(call));
        Codes.Wanted wanted = new Codes.Wanted(to, purpose, language, request.work());
        // A code to sign in is sent with no look at the accounts, so nothing in its answer can depend on them.
        return purpose == CodePurpose.PASSWORD_RESET
                ? inbox.submit(() -> shoppers.resettable(to.address()))
                        .compose(account -> codes.sendIf(account.isPresent(), call, wanted))
                : codes.send(call, wanted);
    }

    private Future<Session> reset(Call call) {
        PasswordReset request = call.body(PasswordReset.class);
        Contact phone = Contact.phone(shoppers.phones().require(request.phone()));
        codes.requireWayTo(phone);
        passwords.requireRoom();
        return codes.spend(call, CodePurpose.PASSWORD_RESET, phone, request.codeId(), request.code())
                .compose(_ -> passwords.hash(request.newPassword()))
                .compose(hash -> inbox.submit(() -> shoppers.resetPassword(phone.address(), hash)))
                .compose(account -> sessions.startInBrowser(call, account));
    }

    private Future<ShopperAccount> prove(Call call) {
        ContactProof proof = call.body(ContactProof.class);
        Contact contact = Contact.named(shoppers.phones(), proof.phone(), proof.email());
        return codes.spend(call, CodePurpose.SIGN_IN, contact, proof.codeId(), proof.code())
                .compose(_ -> inbox.submit(() -> shoppers.adopt(call.shopper(), contact)));
    }
}
