-- What a sale's orders are sold as; NULL in a draft and in a rehearsal. It follows the product only while the sale takes
-- orders, and sold_earlier then keeps what it was: JSON objects {until, sku, name}, oldest first, joined by commas.
ALTER TABLE sales
    ADD COLUMN sold_sku     VARCHAR(64) COLLATE utf8mb4_bin NULL,
    ADD COLUMN sold_name    VARCHAR(200) NULL,
    ADD COLUMN sold_earlier TEXT NULL;

UPDATE sales s JOIN products p ON p.id = s.product_id
    SET s.sold_sku = p.sku, s.sold_name = p.name
    WHERE s.phase NOT IN ('draft', 'deleted');

-- The admin writes that came with an Idempotency-Key. Neither a request nor its answer can be read from here.
CREATE TABLE idempotency_keys (
    -- SHA-256 of the caller and the key.
    id            CHAR(64) CHARACTER SET ascii NOT NULL PRIMARY KEY,
    request_hash  CHAR(64) CHARACTER SET ascii NOT NULL,
    created_at    BIGINT NOT NULL,
    -- Also the id of whatever the request creates, in any attempt.
    first_attempt BIGINT NOT NULL,
    last_attempt  BIGINT NOT NULL,
    -- Moved on by the node that runs the request. Past, with no status, it was cut off.
    running_until BIGINT NOT NULL,
    status        SMALLINT NULL,
    -- Encrypted. NULL if it was too large to keep, or was personal and a shopper has been erased since.
    answer        MEDIUMBLOB NULL,
    personal      BOOLEAN NOT NULL,
    KEY idempotency_keys_age (created_at)
);
