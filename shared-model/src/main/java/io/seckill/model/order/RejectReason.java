package io.seckill.model.order;

public enum RejectReason {
    /** Redis lost the reservation before MySQL had it. */
    GATE_LOST,
    /** The ledger did not have the units that the gate granted. */
    NO_STOCK,
    /** The ledger found another live order, or a campaign's limit reached. */
    LIMIT_REACHED,
    /** MySQL refused the row itself. */
    NOT_STORABLE
}
