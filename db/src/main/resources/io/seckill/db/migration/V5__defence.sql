-- The target is a shopper's id, an address or a CIDR, each in its one normal spelling.
CREATE TABLE bans (
    id         BIGINT NOT NULL PRIMARY KEY,
    target     VARCHAR(64) CHARACTER SET ascii NOT NULL,
    reason     VARCHAR(255) NULL,
    -- NULL for an automatic ban.
    created_by VARCHAR(255) NULL,
    created_at BIGINT NOT NULL,
    expires_at BIGINT NULL,
    UNIQUE KEY bans_target (target),
    KEY bans_expiry (expires_at)
) DEFAULT CHARSET = utf8mb4;

-- Only the limits that staff have changed.
CREATE TABLE rate_limits (
    id         VARCHAR(200) CHARACTER SET ascii NOT NULL PRIMARY KEY,
    per_second DOUBLE NOT NULL,
    burst      INT NOT NULL
);

CREATE TABLE switched_off_routes (
    id VARCHAR(200) CHARACTER SET ascii NOT NULL PRIMARY KEY
);
