-- The id of a session from single sign-on comes from its token, so the key lets each token in once.
CREATE TABLE sessions (
    account_id BIGINT NOT NULL,
    id         BIGINT NOT NULL,
    staff      BOOLEAN NOT NULL,
    -- The start of the SHA-256 of the refresh token's secret. NULL once the session has ended.
    secret     BINARY(12) NULL,
    -- The same of the token before it.
    previous   BINARY(12) NULL,
    renewed_at BIGINT NOT NULL,
    PRIMARY KEY (account_id, id)
);

-- A shop that has run keeps the names of its keys and queues. A new one gets names of its own.
INSERT INTO settings (name, content)
SELECT 'namespace', 'seckill' FROM DUAL
WHERE EXISTS (SELECT 1 FROM staff) OR EXISTS (SELECT 1 FROM shoppers) OR EXISTS (SELECT 1 FROM gates);
