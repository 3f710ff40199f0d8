-- Instants are milliseconds since 1970 on the database's clock. Money is minor units.
-- Locks are taken in this order: gate, product, revision.

-- A counter per topic, which nodes poll to learn that their copy of it is out of date.
CREATE TABLE revisions (
    topic    VARCHAR(40) CHARACTER SET ascii NOT NULL PRIMARY KEY,
    revision BIGINT NOT NULL
);

CREATE TABLE settings (
    name    VARCHAR(40) CHARACTER SET ascii NOT NULL PRIMARY KEY,
    content MEDIUMTEXT NOT NULL
) DEFAULT CHARSET = utf8mb4;

CREATE TABLE products (
    id          BIGINT NOT NULL PRIMARY KEY,
    sku         VARCHAR(64) COLLATE utf8mb4_bin NOT NULL,
    name        VARCHAR(200) NOT NULL,
    description VARCHAR(4000) NOT NULL DEFAULT '',
    price_minor BIGINT NOT NULL,
    currency    CHAR(3) CHARACTER SET ascii NOT NULL,
    -- Units not frozen in a sale. The rest of the unsold units are sales.available + sales.held.
    available   INT NOT NULL,
    picture     VARCHAR(64) CHARACTER SET ascii NULL,
    archived    BOOLEAN NOT NULL DEFAULT FALSE,
    UNIQUE KEY products_sku (sku),
    CONSTRAINT products_available CHECK (available >= 0)
) DEFAULT CHARSET = utf8mb4;

-- One sale, or one campaign. Its row is the lock on the books of all its sales.
CREATE TABLE gates (
    id             BIGINT NOT NULL PRIMARY KEY,
    epoch          INT NOT NULL DEFAULT 0,
    change_number  BIGINT NOT NULL DEFAULT 0,
    -- Whether Redis has a copy that must be told of changes.
    loaded         BOOLEAN NOT NULL DEFAULT FALSE,
    campaign_kind  ENUM ('slots', 'sizes') NULL,
    campaign_name  VARCHAR(200) NULL,
    slot_limit     INT NULL,
    campaign_limit INT NULL,
    KEY gates_loaded (loaded)
) DEFAULT CHARSET = utf8mb4;

-- What Redis has yet to learn from the ledger, applied in order of number.
CREATE TABLE gate_changes (
    gate_id BIGINT NOT NULL,
    number  BIGINT NOT NULL,
    content MEDIUMTEXT CHARACTER SET ascii NOT NULL,
    PRIMARY KEY (gate_id, number)
);

CREATE TABLE sales (
    id                     BIGINT NOT NULL PRIMARY KEY,
    gate_id                BIGINT NOT NULL,
    product_id             BIGINT NULL,
    phase                  ENUM ('draft', 'live', 'closing', 'drawing', 'waitlist', 'closed', 'deleted') NOT NULL,
    paused                 BOOLEAN NOT NULL DEFAULT FALSE,
    announced              BOOLEAN NOT NULL DEFAULT FALSE,
    price_minor            BIGINT NOT NULL,
    currency               CHAR(3) CHARACTER SET ascii NOT NULL,
    starts_at              BIGINT NOT NULL,
    ends_at                BIGINT NOT NULL,
    zone                   VARCHAR(64) CHARACTER SET ascii NOT NULL,
    max_quantity           INT NOT NULL,
    payment_window_seconds INT NULL,
    max_lapsed_holds       INT NOT NULL,
    captcha                ENUM ('image', 'pow', 'none') NOT NULL,
    requires_address       BOOLEAN NOT NULL,
    option_name            VARCHAR(60) NULL,
    demo                   BOOLEAN NOT NULL,
    pipeline               ENUM ('database', 'optimistic', 'cached', 'queued', 'batched') NOT NULL,
    allocation             ENUM ('first_come', 'draw') NOT NULL,
    waitlist_ends_at       BIGINT NULL,
    last_place             INT NOT NULL DEFAULT 0,
    -- A draw's data. The seed is secret until list_hash is set.
    seed                   CHAR(64) CHARACTER SET ascii NOT NULL,
    outside_source         VARCHAR(200) NULL,
    outside_value          VARCHAR(200) NULL,
    list_hash              CHAR(64) CHARACTER SET ascii NULL,
    entry_count            INT NULL,
    drawn_units            INT NULL,
    -- Above 0 in a rehearsal, which has no product.
    rehearsal_shoppers     INT NOT NULL,
    -- A draft's units are only planned: they are not yet out of the product's stock.
    stock                  INT NOT NULL,
    available              INT NOT NULL,
    held                   INT NOT NULL DEFAULT 0,
    paid                   INT NOT NULL DEFAULT 0,
    returned               INT NOT NULL DEFAULT 0,
    version                BIGINT NOT NULL DEFAULT 0,
    revision               BIGINT NOT NULL DEFAULT 0,
    KEY sales_gate (gate_id),
    KEY sales_revision (revision),
    KEY sales_phase (phase, ends_at),
    CONSTRAINT sales_product FOREIGN KEY (product_id) REFERENCES products (id),
    CONSTRAINT sales_books CHECK (
        available >= 0 AND held >= 0 AND paid >= 0 AND returned >= 0 AND stock = available + held + paid + returned)
) DEFAULT CHARSET = utf8mb4;

-- Two indexes and no foreign key, because each one is paid for on every purchase.
CREATE TABLE orders (
    sale_id         BIGINT NOT NULL,
    serial          BIGINT NOT NULL,
    shopper_id      BIGINT NOT NULL,
    quantity        SMALLINT NOT NULL,
    status          ENUM ('held', 'paid', 'refunded', 'cancelled', 'expired', 'rejected', 'entered', 'waitlisted') NOT NULL,
    -- TRUE while the order has its units or waits for them, otherwise NULL, which the unique key ignores.
    live            BOOLEAN NULL,
    lapsed          BOOLEAN NOT NULL DEFAULT FALSE,
    created_at      BIGINT NOT NULL,
    expires_at      BIGINT NULL,
    extended        BOOLEAN NOT NULL DEFAULT FALSE,
    reason          ENUM ('no_stock', 'limit_reached', 'not_storable') NULL,
    tracking_number VARCHAR(100) NULL,
    -- Its place on the waitlist, which in a draw is its rank; and whether the draw itself gave it units. No place is 0
    -- and not NULL, so that ranking a million rows changes them in place instead of splitting every page.
    place           INT NOT NULL DEFAULT 0,
    won             BOOLEAN NOT NULL DEFAULT FALSE,
    PRIMARY KEY (sale_id, serial),
    UNIQUE KEY orders_one_live (shopper_id, sale_id, live)
) DEFAULT CHARSET = utf8mb4;

-- Each status that an order took, except held, entered or waitlisted when it was first stored.
CREATE TABLE order_history (
    sale_id BIGINT NOT NULL,
    status  ENUM ('paid', 'refunded', 'cancelled', 'expired', 'held', 'rejected') NOT NULL,
    serial  BIGINT NOT NULL,
    at      BIGINT NOT NULL,
    PRIMARY KEY (sale_id, status, serial)
);

CREATE TABLE waitlist (
    sale_id  BIGINT NOT NULL,
    place    INT NOT NULL,
    serial   BIGINT NOT NULL,
    quantity SMALLINT NOT NULL,
    PRIMARY KEY (sale_id, place)
);

CREATE TABLE waitlist_blocks (
    sale_id BIGINT NOT NULL,
    block   INT NOT NULL,
    waiting INT NOT NULL,
    PRIMARY KEY (sale_id, block)
);

-- When to look for lapsed holds in a range of orders: one row per batch instead of an index on the orders.
CREATE TABLE hold_timers (
    id           BIGINT NOT NULL AUTO_INCREMENT PRIMARY KEY,
    due_at       BIGINT NOT NULL,
    sale_id      BIGINT NOT NULL,
    first_serial BIGINT NOT NULL,
    last_serial  BIGINT NOT NULL,
    KEY hold_timers_due (due_at)
);

-- Every move of units between a product and a sale's counters; a batch of orders is one move.
CREATE TABLE stock_movements (
    id         BIGINT NOT NULL AUTO_INCREMENT PRIMARY KEY,
    at         BIGINT NOT NULL,
    product_id BIGINT NULL,
    sale_id    BIGINT NULL,
    source     ENUM ('outside', 'product', 'available', 'held', 'paid', 'returned') NOT NULL,
    target     ENUM ('outside', 'product', 'available', 'held', 'paid', 'returned') NOT NULL,
    units      INT NOT NULL,
    operation  VARCHAR(64) CHARACTER SET ascii NULL,
    UNIQUE KEY stock_movements_operation (sale_id, operation)
);

-- What the webhooks have yet to tell. A range of serials stands for each order in it that was not rejected.
CREATE TABLE events (
    id           BIGINT NOT NULL AUTO_INCREMENT PRIMARY KEY,
    at           BIGINT NOT NULL,
    kind         VARCHAR(32) CHARACTER SET ascii NOT NULL,
    sale_id      BIGINT NOT NULL,
    first_serial BIGINT NOT NULL,
    last_serial  BIGINT NOT NULL,
    detail       VARCHAR(255) NULL
) DEFAULT CHARSET = utf8mb4;
