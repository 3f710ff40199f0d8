-- Each time that this ledger came out of a backup. While a row has no reopened_at, the shop is on standby.
CREATE TABLE restores (
    restored_at BIGINT NOT NULL PRIMARY KEY,
    backup_at   BIGINT NOT NULL,
    reopened_at BIGINT NULL
);

-- How far each provider's own list has been read since the latest restore.
CREATE TABLE restore_lists (
    provider   ENUM ('stripe', 'alipay', 'wechat') NOT NULL PRIMARY KEY,
    read_until BIGINT NULL,
    tried_at   BIGINT NOT NULL,
    failure    VARCHAR(400) NULL
) DEFAULT CHARSET = utf8mb4;

-- The providers' payments and refunds that a backup did not have.
CREATE TABLE restore_findings (
    id           BIGINT NOT NULL PRIMARY KEY,
    provider     ENUM ('stripe', 'alipay', 'wechat') NOT NULL,
    charge       VARCHAR(255) COLLATE utf8mb4_bin NOT NULL,
    -- The provider's id for a refund. Empty in the row of the payment itself.
    refund       VARCHAR(255) COLLATE utf8mb4_bin NOT NULL,
    attempt_id   BIGINT NULL,
    order_id     VARCHAR(40) CHARACTER SET ascii NULL,
    amount_minor BIGINT NOT NULL,
    currency     CHAR(3) CHARACTER SET ascii NOT NULL,
    state        ENUM ('recorded', 'undecided', 'settled', 'refunding', 'refunded', 'failed') NOT NULL,
    failure      VARCHAR(400) NULL,
    -- The refund that staff have asked for, and when the provider is next called about it.
    refund_id    BIGINT NULL,
    refund_minor BIGINT NOT NULL DEFAULT 0,
    due_at       BIGINT NULL,
    UNIQUE KEY restore_findings_transaction (provider, charge, refund),
    KEY restore_findings_state (state, id)
) DEFAULT CHARSET = utf8mb4;
