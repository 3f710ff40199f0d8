-- A shopper's addresses other than the one in saved_details, as JSON.
CREATE TABLE address_books (
    shopper_id BIGINT NOT NULL PRIMARY KEY,
    content    MEDIUMTEXT NOT NULL
) DEFAULT CHARSET = utf8mb4;

CREATE TABLE shopper_notes (
    shopper_id BIGINT NOT NULL PRIMARY KEY,
    content    TEXT NOT NULL
) DEFAULT CHARSET = utf8mb4;

-- What staff search addresses by. The phone's digits are reversed, so that a number is found by its end, with or
-- without its country code.
ALTER TABLE saved_details
    ADD COLUMN recipient VARCHAR(40) COLLATE utf8mb4_unicode_ci
        AS (LEFT(JSON_VALUE(content, '$.address.recipient'), 40)) STORED INVISIBLE,
    ADD COLUMN last_name VARCHAR(40) COLLATE utf8mb4_unicode_ci
        AS (LEFT(SUBSTRING_INDEX(JSON_VALUE(content, '$.address.recipient'), ' ', -1), 40)) STORED INVISIBLE,
    ADD COLUMN phone_end VARCHAR(32) COLLATE utf8mb4_bin
        AS (REVERSE(TRIM(LEADING '0' FROM REGEXP_REPLACE(JSON_VALUE(content, '$.address.phone'), '[^0-9]', '')))) STORED INVISIBLE,
    ADD KEY saved_details_recipient (recipient),
    ADD KEY saved_details_last_name (last_name),
    ADD KEY saved_details_phone (phone_end);

ALTER TABLE order_details
    ADD COLUMN recipient VARCHAR(40) COLLATE utf8mb4_unicode_ci
        AS (LEFT(JSON_VALUE(content, '$.address.recipient'), 40)) STORED INVISIBLE,
    ADD COLUMN last_name VARCHAR(40) COLLATE utf8mb4_unicode_ci
        AS (LEFT(SUBSTRING_INDEX(JSON_VALUE(content, '$.address.recipient'), ' ', -1), 40)) STORED INVISIBLE,
    ADD COLUMN phone_end VARCHAR(32) COLLATE utf8mb4_bin
        AS (REVERSE(TRIM(LEADING '0' FROM REGEXP_REPLACE(JSON_VALUE(content, '$.address.phone'), '[^0-9]', '')))) STORED INVISIBLE,
    ADD KEY order_details_recipient (recipient),
    ADD KEY order_details_last_name (last_name),
    ADD KEY order_details_phone (phone_end);

-- The way from a tracking number to its order, since an index on orders would cost every purchase. Numbers are kept
-- without spaces, and an order that went in several parcels has a row for each.
CREATE TABLE parcels (
    sale_id BIGINT NOT NULL,
    serial  BIGINT NOT NULL,
    number  VARCHAR(100) COLLATE utf8mb4_general_ci NOT NULL,
    PRIMARY KEY (sale_id, serial, number),
    KEY parcels_number (number)
) DEFAULT CHARSET = utf8mb4;

INSERT INTO parcels
SELECT o.sale_id, o.serial, REPLACE(o.tracking_number, ' ', '')
FROM shipments s
STRAIGHT_JOIN orders o ON o.sale_id = s.sale_id AND o.serial = s.serial
WHERE o.tracking_number IS NOT NULL;

CREATE INDEX payments_received ON payments (rehearsal, received_at);
