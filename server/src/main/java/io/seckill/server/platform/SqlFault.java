package io.seckill.server.platform;

import io.vertx.mysqlclient.MySQLException;

/** MySQL refused a statement for a reason that trying again will not change. */
public final class SqlFault extends RuntimeException {
    private static final long serialVersionUID = 1;
    private static final int DUPLICATE_KEY = 1062;
    private static final int SUBQUERY_OF_MANY_ROWS = 1242;

    private final int code;

    SqlFault(MySQLException cause) {
        super(
                cause.getErrorCode() == SUBQUERY_OF_MANY_ROWS
                        ? "A statement matched other rows than it was expected to"
                        : cause.getMessage(),
                cause);
        code = cause.getErrorCode();
    }

    public boolean isDuplicate() {
        return code == DUPLICATE_KEY;
    }

    /** See {@link Sql#deferExpecting}. */
    public boolean isMismatch() {
        return code == SUBQUERY_OF_MANY_ROWS;
    }
}
