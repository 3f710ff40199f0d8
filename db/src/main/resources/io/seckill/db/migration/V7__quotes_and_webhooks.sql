-- The orders whose address a checkout has been told. Their shoppers can no longer change it.
CREATE TABLE quoted_orders (
    sale_id BIGINT NOT NULL,
    serial  BIGINT NOT NULL,
    PRIMARY KEY (sale_id, serial)
);

-- Replaced secrets are JSON. An endpoint that a 410 switched off is gone, and goes on collecting its events.
ALTER TABLE webhooks
    ADD COLUMN old_secrets VARCHAR(1000) CHARACTER SET ascii NOT NULL DEFAULT '[]',
    ADD COLUMN gone BOOLEAN NOT NULL DEFAULT FALSE;

UPDATE webhooks SET gone = TRUE
WHERE NOT enabled AND id IN (SELECT webhook_id FROM webhook_deliveries WHERE last_status = 410);
