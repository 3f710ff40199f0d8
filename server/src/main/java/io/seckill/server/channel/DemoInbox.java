package io.seckill.server.channel;

import io.seckill.server.web.Access;
import io.seckill.server.web.Route;
import io.seckill.server.web.Routes;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpHeaders;
import java.util.ArrayDeque;
import java.util.Deque;

/** Where a demo's mail goes while it has no mail server: a page that anyone who can reach the demo can read. */
public final class DemoInbox {
    public static final String PATH = "/demo-mail";

    private static final int KEPT = 100;
    private static final String POLICY =
            "default-src 'none'; style-src 'unsafe-inline'; img-src *; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

    private final Deque<Message.Mail> mails = new ArrayDeque<>();

    synchronized Attempt keep(Message.Mail mail) {
        mails.addFirst(mail);
        if (mails.size() > KEPT) {
            mails.removeLast();
        }
        return new Attempt(null, null, false);
    }

    void addTo(Routes routes) {
        routes.add(Route.get(PATH, "The mail that a demo has sent")
                .access(Access.PUBLIC)
                .undocumented()
                .direct(call -> call.header("content-security-policy", POLICY)
                        .header(HttpHeaders.CACHE_CONTROL, "no-store")
                        .send(200, "text/html; charset=utf-8", Buffer.buffer(page()))));
    }

    private synchronized String page() {
        StringBuilder page = new StringBuilder("""
                <!doctype html><html lang="en"><meta charset="utf-8"><meta http-equiv="refresh" content="10">
                <meta name="viewport" content="width=device-width"><title>Demo mail</title>
                <body style="font-family:sans-serif;max-width:640px;margin:24px auto;padding:0 12px">
                <h1>Demo mail · 演示邮件</h1>
                <p>This demo's mail appears here, newest first, and goes nowhere else.
                <span lang="zh">演示商店的邮件只显示在这里，最新的在最前。</span>
                """);
        for (Message.Mail mail : mails) {
            page.append("<hr><p><b>%s</b><br>%s</p>"
                            .formatted(Letter.escaped(mail.subject()), Letter.escaped(mail.to())))
                    .append(
                            mail.html(),
                            mail.html().indexOf("<div"),
                            mail.html().lastIndexOf("</body>"));
        }
        return page.toString();
    }
}
