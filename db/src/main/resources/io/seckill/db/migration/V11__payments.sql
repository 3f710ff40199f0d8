-- Locks are taken in this order: gate, order, attempt or refund.

-- tax_minor is added to the price, and included_tax_minor is inside it. refunded_minor is the refunds that succeeded.
ALTER TABLE payments
    MODIFY COLUMN source ENUM ('checkout', 'staff', 'demo', 'stripe', 'alipay', 'wechat') NOT NULL,
    ADD COLUMN included_tax_minor BIGINT NOT NULL DEFAULT 0,
    ADD COLUMN refunded_minor BIGINT NOT NULL DEFAULT 0;

UPDATE payments SET refunded_minor = amount_minor + shipping_minor + tax_minor WHERE state = 'refunded';

-- One try at paying an order through a built-in provider. Its id is the provider's order number and idempotency key.
CREATE TABLE payment_attempts (
    id                 BIGINT NOT NULL PRIMARY KEY,
    sale_id            BIGINT NOT NULL,
    serial             BIGINT NOT NULL,
    provider           ENUM ('stripe', 'alipay', 'wechat') NOT NULL,
    account            VARCHAR(200) NOT NULL,
    mode               ENUM ('test', 'live') NOT NULL,
    method             VARCHAR(32) CHARACTER SET ascii NOT NULL,
    state              ENUM ('queued', 'open', 'superseded', 'paid', 'closed', 'failed') NOT NULL,
    goods_minor        BIGINT NOT NULL,
    shipping_minor     BIGINT NOT NULL,
    tax_minor          BIGINT NOT NULL,
    included_tax_minor BIGINT NOT NULL,
    currency           CHAR(3) CHARACTER SET ascii NOT NULL,
    -- JSON with personal data, dropped once the attempt is over: the address, and what the provider is told.
    terms              TEXT NULL,
    stops_clock        BOOLEAN NOT NULL,
    created_at         BIGINT NOT NULL,
    -- Both are fixed by the first call, so that a repeat of it is the same request.
    sent_at            BIGINT NULL,
    deadline           BIGINT NULL,
    reference          VARCHAR(255) COLLATE utf8mb4_bin NULL,
    -- JSON: where the shopper pays.
    way                TEXT NULL,
    usable_until       BIGINT NOT NULL DEFAULT 0,
    failure            VARCHAR(300) NULL,
    -- Whether the shopper has been told that it failed.
    told               BOOLEAN NOT NULL DEFAULT FALSE,
    closing_since      BIGINT NULL,
    -- The next call to the provider. due_at is NULL once none is needed, and a node that makes it holds busy_until.
    errand             ENUM ('start', 'close', 'check', 'poll') NOT NULL,
    due_at             BIGINT NULL,
    busy_until         BIGINT NOT NULL DEFAULT 0,
    KEY payment_attempts_order (sale_id, serial),
    KEY payment_attempts_due (provider, errand, due_at)
) DEFAULT CHARSET = utf8mb4;

CREATE TABLE refunds (
    id                 BIGINT NOT NULL PRIMARY KEY,
    payment_id         BIGINT NOT NULL,
    sale_id            BIGINT NOT NULL,
    serial             BIGINT NOT NULL,
    rehearsal          BOOLEAN NOT NULL,
    state              ENUM ('pending', 'succeeded', 'failed') NOT NULL,
    origin             ENUM ('staff', 'automatic', 'provider', 'recorded') NOT NULL,
    amount_minor       BIGINT NOT NULL,
    goods_minor        BIGINT NOT NULL,
    shipping_minor     BIGINT NOT NULL,
    tax_minor          BIGINT NOT NULL,
    included_tax_minor BIGINT NOT NULL,
    currency           CHAR(3) CHARACTER SET ascii NOT NULL,
    restock            BOOLEAN NOT NULL,
    created_at         BIGINT NOT NULL,
    settled_at         BIGINT NULL,
    -- NULL where the money went back by other means.
    provider           ENUM ('stripe', 'alipay', 'wechat') NULL,
    reference          VARCHAR(200) COLLATE utf8mb4_bin NULL,
    failure            VARCHAR(300) NULL,
    -- Of a failed refund: what no later one has made good.
    owed_minor         BIGINT NOT NULL DEFAULT 0,
    -- Whether the provider may have been asked for it, so that it must be looked up first.
    sent               BOOLEAN NOT NULL DEFAULT FALSE,
    due_at             BIGINT NULL,
    busy_until         BIGINT NOT NULL DEFAULT 0,
    KEY refunds_order (sale_id, serial),
    KEY refunds_state (state, id),
    KEY refunds_settled (settled_at),
    KEY refunds_due (provider, due_at)
) DEFAULT CHARSET = utf8mb4;

INSERT INTO refunds (id, payment_id, sale_id, serial, rehearsal, state, origin, amount_minor, goods_minor, shipping_minor,
    tax_minor, included_tax_minor, currency, restock, created_at, settled_at)
SELECT p.id, p.id, p.sale_id, p.serial, p.rehearsal, 'succeeded', 'recorded', p.refunded_minor, p.amount_minor, p.shipping_minor,
    p.tax_minor, 0, p.currency, p.reason IS NULL AND o.status <=> 'refunded' AND o.live IS NULL, p.refunded_at, p.refunded_at
FROM payments p LEFT JOIN orders o ON o.sale_id = p.sale_id AND o.serial = p.serial
WHERE p.state = 'refunded';

CREATE TABLE disputes (
    id           BIGINT NOT NULL PRIMARY KEY,
    payment_id   BIGINT NOT NULL,
    sale_id      BIGINT NOT NULL,
    serial       BIGINT NOT NULL,
    provider     ENUM ('stripe', 'alipay', 'wechat') NOT NULL,
    reference    VARCHAR(200) COLLATE utf8mb4_bin NOT NULL,
    state        ENUM ('open', 'won', 'lost') NOT NULL,
    amount_minor BIGINT NOT NULL,
    currency     CHAR(3) CHARACTER SET ascii NOT NULL,
    reason       VARCHAR(300) NULL,
    opened_at    BIGINT NOT NULL,
    closed_at    BIGINT NULL,
    UNIQUE KEY disputes_reference (provider, reference),
    KEY disputes_order (sale_id, serial),
    KEY disputes_state (state)
) DEFAULT CHARSET = utf8mb4;

-- When the next call to a provider may be made, in microseconds. Its row is the lock on that provider's queue.
CREATE TABLE provider_pace (
    provider    ENUM ('stripe', 'alipay', 'wechat') NOT NULL PRIMARY KEY,
    next_micros BIGINT NOT NULL
);

INSERT INTO provider_pace VALUES ('stripe', 0), ('alipay', 0), ('wechat', 0);

-- Sales that were called off, until all their holds are cancelled and their payments are on the way back.
CREATE TABLE sale_refunds (
    sale_id     BIGINT NOT NULL PRIMARY KEY,
    restock     BOOLEAN NOT NULL,
    last_serial BIGINT NOT NULL
);

-- A day's comparison with a provider's own list. The content is JSON, and NULL until one has been made.
CREATE TABLE payment_comparisons (
    day         CHAR(10) CHARACTER SET ascii NOT NULL,
    provider    ENUM ('stripe', 'alipay', 'wechat') NOT NULL,
    tried_at    BIGINT NOT NULL,
    content     MEDIUMTEXT NULL,
    unexplained INT NOT NULL DEFAULT 0,
    -- Whether it was made after the day was over.
    final       BOOLEAN NOT NULL DEFAULT FALSE,
    PRIMARY KEY (day, provider)
) DEFAULT CHARSET = utf8mb4;
