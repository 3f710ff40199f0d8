package io.seckill.server.order;

import java.util.List;
import java.util.stream.IntStream;

/** A set of queues and how it is used. */
public enum Lane {
    /** Many entries to a message and many messages to a transaction: what real sales use. */
    BATCHED("orders", 4, 256 * 1024, 1024 * 1024),
    /** One of each, for rehearsals of the {@code queued} pipeline, and apart so that they delay no real order. */
    SINGLE("orders-singly", 1, 0, 0);

    private final String queue;
    private final int shards;
    private final int messageBytes;
    private final int transactionBytes;

    Lane(String queue, int shards, int messageBytes, int transactionBytes) {
        this.queue = queue;
        this.shards = shards;
        this.messageBytes = messageBytes;
        this.transactionBytes = transactionBytes;
    }

    String queue() {
        return queue;
    }

    public List<String> queues(String namespace) {
        return IntStream.range(0, shards)
                .mapToObj(shard -> namespace + "." + queue + "." + shard)
                .toList();
    }

    /** A gate keeps to one queue, and a queue to one worker, so workers do not wait for each other's locks. */
    int shardOf(String gate) {
        return Math.floorMod(gate.hashCode(), shards);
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
