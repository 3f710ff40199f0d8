package io.seckill.server.channel;

import io.seckill.model.Json;
import io.seckill.model.account.Language;
import io.seckill.model.shop.Shop;
import io.seckill.server.partner.PublicUrl;
import java.util.StringJoiner;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Sets letters as mail or SMS, under the shop's name and logo. */
public record Stationery(Supplier<Shop> shop, PublicUrl publicUrl) {
    /** Takes a mail program's one-click POST. */
    public static final String UNDO_PATH = "/api/reminders/";

    /** What the gateway gets as a {@code notice}. The text is complete, and the rest is for gateways that need templates. */
    public record SmsNotice(
            String phone,
            String kind,
            Language language,
            String text,
            @Nullable String url) {}

    public String shopName() {
        return Letter.header(shop.get().name());
    }

    public Message.Mail mail(String id, String to, String kind, Letter letter) {
        String undoUrl =
                letter.undoToken() == null ? null : publicUrl.base() + UNDO_PATH + letter.undoToken() + "/cancel";
        return new Message.Mail(id, kind, to, shopName(), letter.subject(), text(letter), html(letter), undoUrl);
    }

    public Message.Sms sms(String id, String phone, String kind, Letter letter) {
        String url = letter.link() == null ? null : url(letter.link().path(), letter.language());
        return new Message.Sms(id, "notice", new SmsNotice(phone, kind, letter.language(), shortText(letter), url));
    }

    /** A letter's first line stands by itself. */
    public String shortText(Letter letter) {
        String signed = letter.language() == Language.ZH ? "【" + shopName() + "】" : shopName() + ": ";
        return signed
                + letter.lines().getFirst()
                + (letter.link() == null ? "" : " " + url(letter.link().path(), letter.language()));
    }

    private String text(Letter letter) {
        StringJoiner text = new StringJoiner("\n").add(String.join("\n", letter.lines()));
        if (letter.code() != null) {
            text.add("\n" + letter.code());
        }
        if (letter.link() != null) {
            text.add("\n" + letter.link().label() + ": " + url(letter.link().path(), letter.language()));
        }
        text.add("\n" + shopName());
        if (letter.undoToken() != null) {
            text.add(undoLabel(letter) + ": " + undoPage(letter));
        }
        return text.toString();
    }

    private String html(Letter letter) {
        StringBuilder html = new StringBuilder(
                        "<!doctype html><html lang=\"" + Json.name(letter.language()) + "\"><body>")
                .append("<div style=\"font:16px/1.5 sans-serif;color:#222;max-width:560px;margin:auto;padding:16px\">")
                .append("<p style=\"font-size:20px;font-weight:bold\">");
        String logoUrl = shop.get().logoUrl();
        if (logoUrl != null) {
            html.append("<img src=\"" + Letter.escaped(publicUrl.base() + logoUrl)
                    + "\" alt=\"\" height=\"40\" style=\"vertical-align:middle\"> ");
        }
        html.append(Letter.escaped(shopName())).append("</p>\n");
        letter.lines()
                .forEach(line -> html.append("<p>").append(Letter.escaped(line)).append("</p>"));
        if (letter.code() != null) {
            html.append("<p style=\"font:bold 32px monospace;letter-spacing:4px\">" + letter.code() + "</p>");
        }
        if (letter.link() != null) {
            html.append(
                    anchor(
                            url(letter.link().path(), letter.language()),
                            letter.link().label(),
                            "display:inline-block;padding:10px 20px;border-radius:6px;background:#222;color:#fff;text-decoration:none"));
        }
        if (letter.undoToken() != null) {
            html.append(anchor(undoPage(letter), undoLabel(letter), "font-size:13px;color:#555"));
        }
        return html.append("</div></body></html>").toString();
    }

    private static String anchor(String url, String label, String style) {
        return "\n<p><a href=\"" + Letter.escaped(url) + "\" style=\"" + style + "\">" + Letter.escaped(label)
                + "</a></p>";
    }

    private static String undoLabel(Letter letter) {
        return letter.language() == Language.ZH ? "不再提醒本场秒杀" : "Stop reminders of this sale";
    }

    private String undoPage(Letter letter) {
        return url("/reminder.html", letter.language()) + "#" + letter.undoToken();
    }

    private String url(String path, Language language) {
        return publicUrl.base() + path + (path.contains("?") ? "&" : "?") + "lang=" + Json.name(language);
    }
}
