-- Every payment that was reported, whether it paid its order or is owed back. Its order may never have been stored.
CREATE TABLE payments (
    sale_id        BIGINT NOT NULL,
    serial         BIGINT NOT NULL,
    id             BIGINT NOT NULL,
    reference      VARCHAR(200) COLLATE utf8mb4_bin NOT NULL,
    -- Rehearsals have references of their own, so that they can never block a real payment.
    rehearsal      BOOLEAN NOT NULL,
    state          ENUM ('kept', 'owed', 'refunded') NOT NULL,
    -- NULL for the payment that paid the order.
    reason         ENUM ('late', 'second', 'wrong_amount', 'wrong_currency') NULL,
    amount_minor   BIGINT NOT NULL,
    shipping_minor BIGINT NOT NULL,
    tax_minor      BIGINT NOT NULL,
    currency       CHAR(3) CHARACTER SET ascii NOT NULL,
    source         ENUM ('checkout', 'staff', 'demo') NOT NULL,
    received_at    BIGINT NOT NULL,
    refunded_at    BIGINT NULL,
    PRIMARY KEY (sale_id, serial, id),
    UNIQUE KEY payments_id (id),
    UNIQUE KEY payments_reference (reference, rehearsal),
    KEY payments_state (rehearsal, state, id),
    KEY payments_sale_state (sale_id, state, id)
) DEFAULT CHARSET = utf8mb4;

-- A shopper's address and invoice details, as JSON. An order reads these until it has a copy of its own.
CREATE TABLE saved_details (
    shopper_id BIGINT NOT NULL PRIMARY KEY,
    content    TEXT NOT NULL
) DEFAULT CHARSET = utf8mb4;

-- Written when the saved details change or the order's own are corrected, so that a purchase pays nothing for them.
CREATE TABLE order_details (
    sale_id BIGINT NOT NULL,
    serial  BIGINT NOT NULL,
    content TEXT NOT NULL,
    PRIMARY KEY (sale_id, serial)
) DEFAULT CHARSET = utf8mb4;

CREATE TABLE shipments (
    sale_id    BIGINT NOT NULL,
    serial     BIGINT NOT NULL,
    shipped_at BIGINT NOT NULL,
    PRIMARY KEY (sale_id, serial)
);

CREATE TABLE webhooks (
    id      BIGINT NOT NULL PRIMARY KEY,
    url     VARCHAR(2000) NOT NULL,
    -- Kinds of event, separated by commas; empty for all.
    events  VARCHAR(500) CHARACTER SET ascii NOT NULL,
    secret  VARCHAR(100) CHARACTER SET ascii NOT NULL,
    enabled BOOLEAN NOT NULL,
    failing BOOLEAN NOT NULL DEFAULT FALSE
) DEFAULT CHARSET = utf8mb4;

-- Each endpoint's copy of the events, still as ranges. They become deliveries only as fast as the receiver takes them.
CREATE TABLE webhook_backlog (
    webhook_id   BIGINT NOT NULL,
    -- Holds and lapses come by the million, and wait behind the rest.
    bulk         BOOLEAN NOT NULL,
    event_id     BIGINT NOT NULL,
    at           BIGINT NOT NULL,
    kind         VARCHAR(32) CHARACTER SET ascii NOT NULL,
    sale         BIGINT NOT NULL,
    first_serial BIGINT NOT NULL,
    last_serial  BIGINT NOT NULL,
    detail       VARCHAR(255) NULL,
    PRIMARY KEY (webhook_id, bulk, event_id)
) DEFAULT CHARSET = utf8mb4;

-- The log. A body is written when it is sent and an answer's body is dropped, so no personal data is kept here.
CREATE TABLE webhook_deliveries (
    id              BIGINT NOT NULL PRIMARY KEY,
    webhook_id      BIGINT NOT NULL,
    at              BIGINT NOT NULL,
    kind            VARCHAR(32) CHARACTER SET ascii NOT NULL,
    sale            BIGINT NOT NULL,
    serial          BIGINT NOT NULL,
    detail          VARCHAR(255) NULL,
    state           ENUM ('pending', 'delivered', 'failed') NOT NULL DEFAULT 'pending',
    attempts        INT NOT NULL DEFAULT 0,
    last_attempt_at BIGINT NULL,
    last_status     INT NULL,
    last_error      VARCHAR(255) NULL,
    -- Set while it is pending.
    due_at          BIGINT NULL,
    KEY webhook_deliveries_state (webhook_id, state, id),
    KEY webhook_deliveries_due (webhook_id, due_at)
) DEFAULT CHARSET = utf8mb4;
