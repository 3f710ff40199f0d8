package io.seckill.server.web;

/** One connection's draw on the memory that all large requests share until their heads have arrived whole. */
final class UnfinishedHead {
    /** A browser's request fits, so no flood of large ones can keep it out. */
    private static final int FREE_BYTES = 8 * 1024;

    private final Upload.Budget budget;
    private long chargedBytes;

    UnfinishedHead(Upload.Budget budget) {
        this.budget = budget;
    }

    /** False if it has grown, and the memory is used up. */
    boolean resize(long heldBytes) {
        long more = Math.max(0, heldBytes - FREE_BYTES) - chargedBytes;
        chargedBytes += more;
        return more == 0 || budget.heldBytes().addAndGet(more) <= budget.maxBytes() || more < 0;
    }
}
