-- Events that shoppers have yet to be told of, still as ranges: of a sale's orders, or of those who wanted a reminder.
CREATE TABLE notice_backlog (
    id           BIGINT NOT NULL AUTO_INCREMENT PRIMARY KEY,
    priority     TINYINT NOT NULL,
    due_at       BIGINT NOT NULL,
    at           BIGINT NOT NULL,
    kind         VARCHAR(32) CHARACTER SET ascii NOT NULL,
    sale         BIGINT NOT NULL,
    of_reminders BOOLEAN NOT NULL,
    first_key    BIGINT NOT NULL,
    last_key     BIGINT NOT NULL,
    detail       VARCHAR(255) NULL,
    KEY notice_backlog_due (priority, due_at)
) DEFAULT CHARSET = utf8mb4;

-- One mail or SMS. A shopper's address and the text are looked up when it is sent. The shopper is 0 in a notice to staff,
-- and the serial is 0 in one that is about no order.
CREATE TABLE notices (
    id              BIGINT NOT NULL PRIMARY KEY,
    channel         ENUM ('mail', 'sms') NOT NULL,
    priority        TINYINT NOT NULL,
    kind            VARCHAR(32) CHARACTER SET ascii NOT NULL,
    shopper_id      BIGINT NOT NULL,
    sale            BIGINT NOT NULL,
    serial          BIGINT NOT NULL,
    detail          VARCHAR(600) NULL,
    at              BIGINT NOT NULL,
    due_at          BIGINT NOT NULL,
    -- When its hold is extended if it is still unsent; 0 for never.
    extend_at       BIGINT NOT NULL,
    state           ENUM ('pending', 'delivered', 'failed', 'dropped') NOT NULL DEFAULT 'pending',
    attempts        INT NOT NULL DEFAULT 0,
    last_attempt_at BIGINT NULL DEFAULT 0,
    last_status     INT NULL DEFAULT 0,
    last_error      VARCHAR(255) NULL,
    KEY notices_due (channel, priority, due_at),
    KEY notices_state (state),
    KEY notices_shopper (shopper_id)
) DEFAULT CHARSET = utf8mb4;

-- Until when a channel's stated rate is spoken for, by any node.
CREATE TABLE notice_pace (
    channel    ENUM ('mail', 'sms') NOT NULL PRIMARY KEY,
    busy_until BIGINT NOT NULL
);

CREATE TABLE reminders (
    sale_id    BIGINT NOT NULL,
    shopper_id BIGINT NOT NULL,
    told       BOOLEAN NOT NULL DEFAULT FALSE,
    PRIMARY KEY (sale_id, shopper_id),
    KEY reminders_untold (sale_id, told),
    KEY reminders_shopper (shopper_id)
);

-- The troubles that staff have been told of, and that are not over.
CREATE TABLE alerts (
    name     VARCHAR(150) CHARACTER SET ascii NOT NULL PRIMARY KEY,
    began_at BIGINT NOT NULL,
    seen_at  BIGINT NOT NULL
);
