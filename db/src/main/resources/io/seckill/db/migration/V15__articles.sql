-- An article is the products that share an article_id, and with it their name, description and pictures. A product
-- that was never grouped is an article by itself.
ALTER TABLE products
    ADD COLUMN grouped_in BIGINT NULL,
    ADD COLUMN size       VARCHAR(60) NOT NULL DEFAULT '',
    ADD COLUMN colour     VARCHAR(60) NOT NULL DEFAULT '',
    ADD COLUMN position   SMALLINT NOT NULL DEFAULT 0,
    ADD COLUMN article_id BIGINT AS (COALESCE(grouped_in, id)) STORED,
    ADD KEY products_article (article_id);

CREATE TABLE article_pictures (
    article_id BIGINT NOT NULL,
    position   SMALLINT NOT NULL,
    picture    VARCHAR(64) CHARACTER SET ascii COLLATE ascii_bin NOT NULL,
    PRIMARY KEY (article_id, position),
    KEY article_pictures_picture (picture)
);

INSERT INTO article_pictures SELECT id, 0, picture FROM products WHERE picture IS NOT NULL;

-- False for a picture that is stored as it was uploaded, with whatever the camera wrote into it.
ALTER TABLE pictures ADD COLUMN stripped BOOLEAN NOT NULL DEFAULT FALSE;

-- Which header a merchant chose for which column, by a hash of the import's path and the file's headers.
CREATE TABLE column_matches (
    layout  CHAR(64) CHARACTER SET ascii NOT NULL PRIMARY KEY,
    headers TEXT NOT NULL
) DEFAULT CHARSET = utf8mb4;

ALTER TABLE products DROP COLUMN picture;

-- What was changed by its name, and a JSON list of its values before and after. An older entry has only its details.
ALTER TABLE change_log
    ADD COLUMN subject VARCHAR(300) NOT NULL DEFAULT '',
    ADD COLUMN changes MEDIUMTEXT NULL;
