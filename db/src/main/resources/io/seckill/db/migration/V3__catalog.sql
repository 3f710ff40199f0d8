-- Named by a hash of the content, so a name's bytes never change.
CREATE TABLE pictures (
    name    VARCHAR(64) CHARACTER SET ascii COLLATE ascii_bin NOT NULL PRIMARY KEY,
    content MEDIUMBLOB NOT NULL
);

CREATE INDEX products_picture ON products (picture);

-- A sale's live counters, summed over the nodes: one row for each second in which something happened.
CREATE TABLE sale_series (
    sale_id   BIGINT NOT NULL,
    at_second BIGINT NOT NULL,
    content   BLOB NOT NULL,
    PRIMARY KEY (sale_id, at_second)
);
