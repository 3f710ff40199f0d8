package io.seckill.server.queue;

/** A queue and how it is used. */
public enum Lane {
    /** Many entries to a message and many messages to a transaction: what real sales use. */
    BATCHED("orders", 256 * 1024, 1024 * 1024),
    /** One of each, for rehearsals of the {@code queued} pipeline, and apart so that they delay no real order. */
    SINGLE("orders-singly", 0, 0);

    private final String queue;
    private final int messageBytes;
    private final int transactionBytes;

    Lane(String queue, int messageBytes, int transactionBytes) {
        this.queue = queue;
        this.messageBytes = messageBytes;
        this.transactionBytes = transactionBytes;
    }

    String queue() {
        return queue;
    }

    /** A message takes no further entry once it has this many bytes. */
    int messageBytes() {
        return messageBytes;
    }

    /** A transaction takes no further message once it has this many bytes. */
    int transactionBytes() {
        return transactionBytes;
    }
}
