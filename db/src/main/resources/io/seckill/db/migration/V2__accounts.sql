-- An account's generation rises when all its sessions must end. A session's id begins with the generation it began in.

CREATE TABLE shoppers (
    id            BIGINT NOT NULL PRIMARY KEY,
    -- E.164. A shopper from the merchant's identity provider may have none.
    phone         VARCHAR(20) CHARACTER SET ascii NULL,
    password_hash VARCHAR(200) CHARACTER SET ascii NULL,
    -- SHA-256 of the identity provider's issuer and subject.
    sso_identity  CHAR(64) CHARACTER SET ascii NULL,
    generation    INT NOT NULL DEFAULT 0,
    created_at    BIGINT NOT NULL DEFAULT 0,
    UNIQUE KEY shoppers_phone (phone),
    UNIQUE KEY shoppers_sso_identity (sso_identity)
);

CREATE TABLE staff (
    id            BIGINT NOT NULL PRIMARY KEY,
    -- In lower case.
    username      VARCHAR(64) COLLATE utf8mb4_bin NOT NULL,
    role          ENUM ('viewer', 'merchant', 'owner') NOT NULL,
    password_hash VARCHAR(200) CHARACTER SET ascii NOT NULL,
    generation    INT NOT NULL DEFAULT 0,
    created_at    BIGINT NOT NULL,
    UNIQUE KEY staff_username (username)
) DEFAULT CHARSET = utf8mb4;

CREATE TABLE api_keys (
    id          BIGINT NOT NULL PRIMARY KEY,
    name        VARCHAR(64) NOT NULL,
    role        ENUM ('viewer', 'merchant', 'owner') NOT NULL,
    secret_hash CHAR(64) CHARACTER SET ascii NOT NULL,
    created_at  BIGINT NOT NULL
) DEFAULT CHARSET = utf8mb4;

-- The account's sessions from first_session to last_session have ended. Every node keeps these rows in memory.
CREATE TABLE revocations (
    revision      BIGINT NOT NULL PRIMARY KEY,
    account_id    BIGINT NOT NULL,
    first_session BIGINT NOT NULL,
    last_session  BIGINT NOT NULL,
    expires_at    BIGINT NOT NULL,
    KEY revocations_expiry (expires_at)
);

CREATE TABLE change_log (
    id         BIGINT NOT NULL PRIMARY KEY,
    made_at    BIGINT NOT NULL,
    actor_id   VARCHAR(24) CHARACTER SET ascii NOT NULL,
    actor_name VARCHAR(64) NOT NULL,
    route      VARCHAR(200) CHARACTER SET ascii NOT NULL,
    summary    VARCHAR(500) NOT NULL,
    -- Ids, separated by spaces.
    targets    VARCHAR(500) NOT NULL,
    details    TEXT NOT NULL,
    status     SMALLINT NOT NULL
) DEFAULT CHARSET = utf8mb4;
