package io.seckill.console.form;

/** What was typed cannot be used. The message is for the user. */
public final class Invalid extends RuntimeException {
    private static final long serialVersionUID = 1;

    public Invalid(String message) {
        super(message, null, false, false);
    }
}
