package io.seckill.db.backup;

import java.nio.file.AccessDeniedException;
import java.nio.file.NoSuchFileException;

/** A backup or a restore cannot go on. The message is the whole story. */
public final class BackupException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public BackupException(String message) {
        super(message);
    }

    /** The message says what could not be done, and the cause is added to it. */
    public BackupException(String message, Exception cause) {
        super(message + ": " + explain(cause), cause);
    }

    private static String explain(Exception cause) {
        return switch (cause) {
            case NoSuchFileException _ -> "no such file or folder";
            case AccessDeniedException _ -> "no permission";
            default -> String.valueOf(cause.getMessage());
        };
    }
}
