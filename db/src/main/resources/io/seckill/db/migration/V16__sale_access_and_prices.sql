-- first_price_minor is the price at which the sale was scheduled, and NULL until that is corrected. access_rules is
-- JSON, and NULL where the sale is listed and open to all.
ALTER TABLE sales
    ADD COLUMN first_price_minor BIGINT NULL,
    ADD COLUMN access_rules      TEXT NULL;

-- own_price_minor is NULL at the sale's first price. purchase_key is a hash of the purchase's Idempotency-Key.
ALTER TABLE orders
    ADD COLUMN own_price_minor BIGINT NULL,
    ADD COLUMN purchase_key    BIGINT NULL;

-- Who may enter a sale, or a campaign of sizes: email addresses, phone numbers and shoppers' ids.
CREATE TABLE guests (
    scope_id BIGINT NOT NULL,
    contact  VARCHAR(254) CHARACTER SET ascii COLLATE ascii_bin NOT NULL,
    PRIMARY KEY (scope_id, contact),
    KEY guests_contact (contact)
);
