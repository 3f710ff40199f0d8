-- Every version of the merchant's own pages. No row changes, since an order accepted the terms that were in force when
-- it was made. A version with no text takes the page away.
CREATE TABLE shop_pages (
    name         VARCHAR(16) NOT NULL,
    version      INT NOT NULL,
    published_at BIGINT NOT NULL,
    english      MEDIUMTEXT NULL,
    chinese      MEDIUMTEXT NULL,
    PRIMARY KEY (name, version)
);
