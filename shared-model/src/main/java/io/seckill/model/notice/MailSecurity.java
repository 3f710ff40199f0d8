package io.seckill.model.notice;

public enum MailSecurity {
    /** A server that does not offer it gets nothing. */
    STARTTLS,
    TLS,
    NONE
}
