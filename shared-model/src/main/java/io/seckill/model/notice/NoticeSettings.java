package io.seckill.model.notice;

import io.seckill.model.Doc;
import org.jspecify.annotations.Nullable;

public record NoticeSettings(
        @Nullable MailServer mail,

        @Doc("Whether SECKILL_SMTP_URL sets it, so that it cannot be edited")
        boolean mailFixed,

        @Doc("Where a demo shows its mail, while it has no mail server") @Nullable
        String demoInboxUrl,

        @Doc("Only owners see its URL's path") @Nullable SmsGateway sms,
        @Doc("Whether SECKILL_SMS_WEBHOOK_URL sets it") boolean smsFixed,
        NoticeRules rules) {}
