-- An email address is stored only once it is proven. Numbers that were stored before now are not proven.
ALTER TABLE shoppers
    ADD COLUMN email VARCHAR(254) CHARACTER SET ascii COLLATE ascii_bin NULL,
    ADD COLUMN phone_proven BOOLEAN NOT NULL DEFAULT FALSE,
    ADD COLUMN language VARCHAR(8) CHARACTER SET ascii NULL,
    ADD UNIQUE KEY shoppers_email (email);

-- The authenticator's key is sealed by the vault. No code of totp_step, or of an earlier step, works again.
-- Each recovery code is there as its hash until it is used.
ALTER TABLE staff
    ADD COLUMN totp_key VARCHAR(200) CHARACTER SET ascii NULL,
    ADD COLUMN totp_step BIGINT NOT NULL DEFAULT 0,
    ADD COLUMN recovery_codes VARCHAR(1000) CHARACTER SET ascii NOT NULL DEFAULT '';
