package io.seckill.server.platform;

import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A failure's copy for the log. Parsers and MySQL quote the value that they refuse, and it may be a client's secret. */
public final class Redacted extends Exception {
    private static final long serialVersionUID = 1;
    private static final int MAX_CAUSES = 8;

    /** From the first quote to the last, since a value may hold quotes itself. */
    private static final Pattern VALUES = Pattern.compile("['\"].*['\"]|\\d{7,}", Pattern.DOTALL);

    private Redacted(Throwable failure, @Nullable Redacted cause) {
        super(VALUES.matcher(failure.toString()).replaceAll("[withheld]"), cause);
        setStackTrace(failure.getStackTrace());
    }

    public static Redacted of(Throwable failure) {
        return of(failure, MAX_CAUSES);
    }

    private static Redacted of(Throwable failure, int causesLeft) {
        Throwable cause = failure.getCause();
        return new Redacted(failure, cause == null || causesLeft == 0 ? null : of(cause, causesLeft - 1));
    }
}
