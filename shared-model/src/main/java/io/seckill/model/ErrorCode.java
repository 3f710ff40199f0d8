package io.seckill.model;

/** Every reason for which the API refuses a request, with its HTTP status. */
public enum ErrorCode {
    BAD_FIELD(400, "A field is not valid"),
    MALFORMED_REQUEST(400, "The request cannot be read"),
    CAPTCHA_FAILED(400, "The captcha was not solved"),
    VERIFICATION_FAILED(400, "The code is wrong or has expired"),
    UNAUTHENTICATED(401, "Sign in first"),
    BAD_CREDENTIALS(401, "The sign-in details are wrong"),
    SECOND_FACTOR_REQUIRED(401, "A code from the authenticator is needed"),
    BAD_SIGNATURE(401, "The signature is not valid"),
    FORBIDDEN(403, "This account may not do that"),
    BANNED(403, "This account or address is banned"),
    SIGNUP_CLOSED(403, "Sign-up is closed"),
    ACCESS_REQUIRED(403, "The sale needs an access code or a place on its list"),
    SECOND_FACTOR_MISSING(403, "This account must set up an authenticator first"),
    WORK_REQUIRED(403, "A proof of work is needed"),
    CROSS_SITE(403, "A request from another site is refused"),
    NOT_FOUND(404, "There is no such thing"),
    BAD_PATH(404, "The purchase path is not valid"),
    METHOD_NOT_ALLOWED(405, "This address does not take that method"),
    REQUEST_TIMEOUT(408, "The request arrived too slowly"),
    SOLD_OUT(409, "Sold out"),
    NOT_ENOUGH_STOCK(409, "There is not that much stock"),
    LIMIT_REACHED(409, "The limit per shopper is reached"),
    NOT_OPEN(409, "The sale has not opened"),
    PAUSED(409, "The sale is paused"),
    ENDED(409, "The sale has ended"),
    ALREADY_EXISTS(409, "That exists already"),
    WRONG_STATE(409, "That cannot be done in the present state"),
    REFERENCE_REUSED(409, "The reference names a different payment"),
    ADDRESS_REQUIRED(409, "A delivery address is needed first"),
    PRICE_CHANGED(409, "The price is not the one that was shown"),
    HOUSEHOLD_LIMIT(409, "The limit per household is reached"),
    NO_DELIVERY(409, "The shop does not deliver there"),
    ACCOUNT_CHANGED(409, "Another account is signed in"),
    TOO_LARGE(413, "The body is too large"),
    URI_TOO_LONG(414, "The address is too long"),
    UNSUPPORTED_MEDIA_TYPE(415, "That content type is not accepted"),
    IMPORT_FAILED(422, "The file has faults, and nothing was imported"),
    RATE_LIMITED(429, "Too many requests"),
    HEADERS_TOO_LARGE(431, "The headers are too large"),
    INTERNAL(500, "The server failed"),
    PROVIDER_REFUSED(502, "The payment provider refused"),
    UNAVAILABLE(503, "The outcome is unknown; repeat the request"),
    OVERLOADED(503, "The server is too busy; repeat the request"),
    SWITCHED_OFF(503, "This feature is switched off for now"),
    PAYMENT_QUEUED(503, "The payment waits for its turn; repeat the request"),
    ORDER_QUEUED(503, "The order is still queued; repeat the request");

    private final int status;
    private final String title;

    ErrorCode(int status, String title) {
        this.status = status;
        this.title = title;
    }

    public int status() {
        return status;
    }

    public String title() {
        return title;
    }
}
