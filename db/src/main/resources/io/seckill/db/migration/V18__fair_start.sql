-- listed is how many of a draw's ranks are on its waitlist. The other columns matter only in a fair start: quantiles
-- is scores of 16 hex digits each, and the last four count orders.
ALTER TABLE sales
    MODIFY allocation ENUM ('first_come', 'draw', 'fair_start') NOT NULL,
    ADD COLUMN listed         INT NOT NULL DEFAULT 0,
    ADD COLUMN lobby_opens_at BIGINT NULL,
    ADD COLUMN claim_seconds  INT NULL,
    ADD COLUMN start_stage    ENUM ('lobby', 'sealing', 'sealed', 'serving') NOT NULL DEFAULT 'lobby',
    ADD COLUMN quantiles      VARCHAR(528) CHARACTER SET ascii NULL,
    ADD COLUMN entrants       INT NOT NULL DEFAULT 0,
    ADD COLUMN turns          INT NOT NULL DEFAULT 0,
    ADD COLUMN claims         INT NOT NULL DEFAULT 0,
    ADD COLUMN walk_aways     INT NOT NULL DEFAULT 0;

UPDATE sales SET listed = last_place WHERE allocation = 'draw';

-- A held order whose turn is open has yet to be claimed. A missed one was left unclaimed, or declined.
ALTER TABLE orders ADD COLUMN turn ENUM ('open', 'missed') NULL;

-- For each quantity, the furthest place of a fair start that has had its turn.
CREATE TABLE line_fronts (
    sale_id  BIGINT NOT NULL,
    quantity SMALLINT NOT NULL,
    place    INT NOT NULL,
    serial   BIGINT NOT NULL,
    PRIMARY KEY (sale_id, quantity)
);
