package io.seckill.model.client;

import io.seckill.model.Json;
import io.seckill.model.Page;
import io.seckill.model.account.Language;
import io.seckill.model.notice.Channel;
import io.seckill.model.notice.MailServer;
import io.seckill.model.notice.Notice;
import io.seckill.model.notice.NoticeKind;
import io.seckill.model.notice.NoticePreview;
import io.seckill.model.notice.NoticeRules;
import io.seckill.model.notice.NoticeSettings;
import io.seckill.model.notice.NoticeState;
import io.seckill.model.notice.SmsGateway;
import io.seckill.model.notice.TestMessage;
import io.seckill.model.notice.TestResult;
import org.jspecify.annotations.Nullable;

/** Mail and SMS, and what was sent. All staff read, merchants test and resend, and owners do the rest. */
public final class NoticesApi {
    private static final String SETTINGS = "/notice-settings";

    private final Transport transport;

    NoticesApi(Transport transport) {
        this.transport = transport;
    }

    public NoticeSettings settings() {
        return transport.get(SETTINGS, NoticeSettings.class);
    }

    public NoticeSettings setMail(MailServer server) {
        return transport.send("PUT", SETTINGS + "/mail", server, NoticeSettings.class);
    }

    public NoticeSettings setSms(SmsGateway gateway) {
        return transport.send("PUT", SETTINGS + "/sms", gateway, NoticeSettings.class);
    }

    public NoticeSettings remove(Channel channel) {
        return transport.send("DELETE", SETTINGS + "/" + Json.name(channel), null, NoticeSettings.class);
    }

    public NoticeSettings setRules(NoticeRules rules) {
        return transport.send("PATCH", SETTINGS + "/rules", rules, NoticeSettings.class);
    }

    public TestResult test(TestMessage message) {
        return transport.send("POST", SETTINGS + "/test", message, TestResult.class);
    }

    public NoticePreview preview(NoticeKind kind, Language language) {
        return transport.get(
                Transport.query("/notice-preview", "kind", kind, "language", language), NoticePreview.class);
    }

    /** Newest first. */
    public Page<Notice> list(
            @Nullable NoticeState state,
            @Nullable String orderId,
            @Nullable String shopperId,
            @Nullable String cursor) {
        return transport.page(
                Transport.query(
                        "/notices", "state", state, "orderId", orderId, "shopperId", shopperId, "cursor", cursor),
                Notice.class);
    }

    public Notice resend(String id) {
        return transport.send("POST", "/notices/" + Transport.segment(id) + "/resend", null, Notice.class);
    }

    public void resendFailed() {
        transport.send("POST", "/failed-notices/resend", null);
    }

    public void discardFailed() {
        transport.send("DELETE", "/failed-notices", null);
    }
}
