package io.seckill.model.live;

/** What the latest background audit found. Of several sales' states, the one declared last stands for them all. */
public enum BooksState {
    BALANCED,
    /** Not audited yet. */
    UNCHECKED,
    UNBALANCED
}
