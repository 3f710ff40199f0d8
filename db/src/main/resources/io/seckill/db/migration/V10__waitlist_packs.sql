-- Runs of a draw's waitlist that nothing has touched, each within one block. A run becomes rows of waitlist when the
-- turns reach it or one of its orders leaves. An entry is 8 bytes of serial and 2 of quantity.
CREATE TABLE waitlist_packs (
    sale_id        BIGINT NOT NULL,
    first_place    INT NOT NULL,
    last_place     INT NOT NULL,
    least_quantity SMALLINT NOT NULL,
    entries        BLOB NOT NULL,
    PRIMARY KEY (sale_id, first_place)
);
