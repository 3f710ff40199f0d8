-- Named by a hash of the content, so a name's bytes never change.
CREATE TABLE pictures (
    name    VARCHAR(64) CHARACTER SET ascii COLLATE ascii_bin NOT NULL PRIMARY KEY,
    content MEDIUMBLOB NOT NULL
);

CREATE INDEX products_picture ON products (picture);

-- One node's requests to a sale in one second, with their latencies. A second with none has no row.
CREATE TABLE sale_requests (
    sale_id   BIGINT NOT NULL,
    at_second BIGINT NOT NULL,
    node_id   BIGINT NOT NULL,
    tally     BLOB NOT NULL,
    PRIMARY KEY (sale_id, at_second, node_id)
);

-- A sale's stock, for each second in which it moved.
CREATE TABLE sale_levels (
    sale_id    BIGINT NOT NULL,
    at_second  BIGINT NOT NULL,
    available  INT NOT NULL,
    queued     INT NOT NULL,
    held       INT NOT NULL,
    paid       INT NOT NULL,
    returned   INT NOT NULL,
    lag_millis BIGINT NOT NULL,
    PRIMARY KEY (sale_id, at_second)
);

-- Running totals of sale_requests, raised in the same transaction.
CREATE TABLE sale_funnels (
    sale_id  BIGINT NOT NULL PRIMARY KEY,
    captchas BIGINT NOT NULL,
    paths    BIGINT NOT NULL,
    attempts BIGINT NOT NULL,
    orders   BIGINT NOT NULL
);
