-- Shoppers whose accounts were erased, so that an entry which outlives its account is given nothing.
CREATE TABLE erased_shoppers (
    id BIGINT NOT NULL PRIMARY KEY
);

INSERT INTO erased_shoppers
SELECT DISTINCT o.shopper_id
FROM sales s
STRAIGHT_JOIN orders o ON o.sale_id = s.id
LEFT JOIN shoppers a ON a.id = o.shopper_id
WHERE s.rehearsal_shoppers = 0 AND s.phase IN ('live', 'closing', 'drawing', 'waitlist')
    AND o.status IN ('entered', 'waitlisted') AND a.id IS NULL;

-- One row: when a node that answers shoppers last reached the ledger.
CREATE TABLE pulse (
    id TINYINT NOT NULL PRIMARY KEY,
    at BIGINT NOT NULL
);

INSERT INTO pulse VALUES (1, 0);

-- While was_due_at is set, the holds of that deadline have yet to be given lost_millis back.
ALTER TABLE hold_timers
    ADD COLUMN was_due_at BIGINT NULL,
    ADD COLUMN lost_millis BIGINT NOT NULL DEFAULT 0;

-- Outbox entries that were lost with their gate. Entry 0 stands for those of which nothing is known.
CREATE TABLE gate_losses (
    sale_id   BIGINT NOT NULL,
    epoch     INT NOT NULL,
    entry     INT NOT NULL,
    purchases INT NOT NULL,
    at        BIGINT NOT NULL,
    PRIMARY KEY (sale_id, epoch, entry)
);
