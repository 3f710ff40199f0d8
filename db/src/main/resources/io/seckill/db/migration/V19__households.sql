-- What the household of an order is known by, from when its payment begins: hashes of its address, its account, and its
-- proven phone and mailbox. Only sales with a household limit have rows, and they count while their order is live.
CREATE TABLE household_marks (
    sale_id    BIGINT NOT NULL,
    serial     BIGINT NOT NULL,
    mark       BIGINT NOT NULL,
    of_address BOOLEAN NOT NULL,
    gate_id    BIGINT NOT NULL,
    PRIMARY KEY (sale_id, serial, mark),
    KEY household_marks_mark (gate_id, mark)
);

-- Rows to lock while a household's units are counted, after the rows of the orders. Each mark belongs to one.
CREATE TABLE household_locks (
    id SMALLINT NOT NULL PRIMARY KEY
);

ALTER TABLE payments MODIFY reason ENUM ('late', 'second', 'wrong_amount', 'wrong_currency', 'household_limit') NULL;
