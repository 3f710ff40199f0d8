-- The real payments of each sale, added up for each quarter of an hour since 1970. Midnight falls on one in every zone.
CREATE TABLE turnover (
    quarter            BIGINT NOT NULL,
    sale_id            BIGINT NOT NULL,
    currency           CHAR(3) CHARACTER SET ascii NOT NULL,
    payments           BIGINT NOT NULL,
    received_minor     BIGINT NOT NULL,
    -- The parts of those that paid their orders.
    goods_minor        BIGINT NOT NULL,
    shipping_minor     BIGINT NOT NULL,
    tax_minor          BIGINT NOT NULL,
    included_tax_minor BIGINT NOT NULL,
    PRIMARY KEY (quarter, sale_id, currency)
);

INSERT INTO turnover
SELECT received_at DIV 900000, sale_id, currency, COUNT(*), SUM(amount_minor + shipping_minor + tax_minor),
       SUM(IF(reason IS NULL, amount_minor, 0)), SUM(IF(reason IS NULL, shipping_minor, 0)),
       SUM(IF(reason IS NULL, tax_minor, 0)), SUM(IF(reason IS NULL, included_tax_minor, 0))
FROM payments FORCE INDEX (PRIMARY) WHERE NOT rehearsal GROUP BY 1, 2, 3;

ALTER TABLE payments DROP INDEX payments_received;
