package io.seckill.server.notice;

import io.seckill.model.account.Language;
import io.seckill.model.notice.NoticeKind;
import io.seckill.server.channel.Letter;
import io.seckill.server.partner.Amounts;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** The words of each notice to a shopper, in each language. The first line is also the SMS. */
final class Wording {
    private static final DateTimeFormatter ENGLISH_TIME =
            DateTimeFormatter.ofPattern("EEE d MMM yyyy, HH:mm", Locale.ENGLISH);
    private static final DateTimeFormatter CHINESE_TIME =
            DateTimeFormatter.ofPattern("yyyy年M月d日 HH:mm", Locale.CHINESE);

    private final Language language;
    private final Facts facts;
    private final String item;
    private final List<String> lines = new ArrayList<>();

    private Wording(Language language, Facts facts) {
        this.language = language;
        this.facts = facts;
        item = facts.quantity() > 1 ? facts.quantity() + " x " + facts.item() : facts.item();
    }

    static Letter of(NoticeKind kind, Language language, Facts facts) {
        return new Wording(language, facts).write(kind);
    }

    /** With its zone, and rounded down, so that a deadline is never later than it reads. */
    static String time(long millis, ZoneId zone, Language language) {
        ZonedDateTime time = Instant.ofEpochMilli(millis).atZone(zone);
        String offset = "UTC" + time.getOffset().getId().replace("Z", "");
        return (language == Language.ZH ? CHINESE_TIME : ENGLISH_TIME).format(time) + " ("
                + (zone.getId().contains("/") ? zone.getId() + ", " : "") + offset + ")";
    }

    private Letter write(NoticeKind kind) {
        return switch (kind) {
            case ENTERED -> entered();
            case WON -> hold(say("You won: ", "你中签了："), say("You won " + item + ".", "恭喜，你抽中了" + item + "。"));
            case TURN ->
                hold(
                        say("Your turn has come: ", "轮到你了："),
                        say("Your turn has come for " + item + ".", "轮到你购买" + item + "了。"));
            case HELD ->
                hold(say("Reserved for you: ", "已为你保留："), say(item + " is reserved for you.", "已为你保留" + item + "。"));
            case LAPSING ->
                hold(
                        say("Your hold ends soon: ", "保留即将到期："),
                        say("Your hold on " + item + " ends soon.", "为你保留的" + item + "即将到期。"));
            case NOT_DRAWN -> notDrawn();
            case RECEIPT -> receipt();
            case SHIPPED -> {
                String number = facts.trackingNumber();
                line(
                        item + " is on its way." + (number == null ? "" : " Tracking number: " + number),
                        item + "已发货。" + (number == null ? "" : "运单号：" + number));
                yield letter(say("Shipped: ", "已发货："));
            }
            case REFUNDED -> {
                String amount = money(facts.charges().total());
                line(amount + " has been refunded for " + item + ".", item + "已退款 " + amount + "。");
                line("It can take some days to reach your account.", "款项可能需要几天才能到账。");
                yield letter(say("Refunded: ", "已退款："));
            }
            case REMINDER -> {
                line(
                        "The sale of " + item + " starts on " + time(facts.startsAt()) + ".",
                        item + "将于 " + time(facts.startsAt()) + " 开售。");
                line("Sign in beforehand, so that you are ready.", "请提前登录，做好准备。");
                yield letter(say("Starting soon: ", "即将开售："));
            }
            case SALE_MOVED -> {
                String from = time(facts.startsAt());
                String to = time(facts.endsAt());
                line(
                        "The sale of " + item + " has moved. It now runs from " + from + " to " + to + ".",
                        item + "的秒杀时间已改为 " + from + " 至 " + to + "。");
                yield letter(say("New time: ", "时间变更："));
            }
            case SALE_CANCELLED -> {
                line("The sale of " + item + " has been cancelled. We are sorry.", "很抱歉，" + item + "的秒杀已取消。");
                yield letter(say("Cancelled: ", "秒杀取消："));
            }
            case TROUBLE, TROUBLE_OVER -> throw new IllegalArgumentException(kind + " is for staff");
        };
    }

    private Letter entered() {
        String when = time(facts.claims() ? facts.startsAt() : facts.endsAt());
        line(
                "You have entered for " + item + ". Entries close on " + when + ".",
                "你已登记" + item + "，登记将于 " + when + " 截止。");
        if (facts.claims()) {
            line("Have the sale's page open then: your turn must be claimed quickly.", "届时请打开秒杀页面，轮到你时需要尽快确认。");
        } else {
            line("We will tell you the result. You pay only if you win.", "结果会通知你，中签后才需要付款。");
        }
        return letter(say("You have entered: ", "登记成功："));
    }

    private Letter hold(String subject, String news) {
        Long deadline = facts.deadline();
        String by = deadline == null ? "" : time(deadline);
        lines.add(news
                + (deadline == null
                        ? ""
                        : facts.claims()
                                ? say(" Take it by " + by + ".", "请在 " + by + " 前确认。")
                                : say(" Pay by " + by + ".", "请在 " + by + " 前付款。")));
        if (deadline != null) {
            line("After that it goes to someone else.", "逾期将让给其他顾客。");
        }
        lines.add(say("Price: ", "价格：") + money(facts.charges().total()));
        return letter(subject, say("Pay now", "去付款"));
    }

    private Letter notDrawn() {
        Integer position = facts.position();
        line(
                "You were not drawn for " + item + "."
                        + (position == null ? "" : " You are number " + position + " on the waitlist."),
                "很遗憾，你未抽中" + item + "。" + (position == null ? "" : "你在候补名单中排第 " + position + " 位。"));
        line("Your place in the draw was " + facts.rank() + ".", "你的抽签名次是第 " + facts.rank() + " 名。");
        if (position != null) {
            line("We will tell you if your turn comes.", "轮到你时我们会通知你。");
        }
        return letter(say("Not drawn: ", "未中签："));
    }

    private Letter receipt() {
        Facts.Charges charges = facts.charges();
        String total = money(charges.total());
        line("Thank you. We have received " + total + " for " + item + ".", "谢谢，已收到" + item + "的付款 " + total + "。");
        if (charges.total() != charges.goods()) {
            charge(say("Goods: ", "商品："), charges.goods());
        }
        charge(say("Delivery: ", "运费："), charges.delivery());
        charge(say("Tax: ", "税费："), charges.tax());
        charge(say("Tax included: ", "其中含税："), charges.includedTax());
        return letter(say("Your receipt: ", "付款收据："));
    }

    private void charge(String label, long minor) {
        if (minor != 0) {
            lines.add(label + money(minor));
        }
    }

    private Letter letter(String subject) {
        return letter(subject, facts.orderId() == null ? say("See the sale", "查看秒杀") : say("See your order", "查看订单"));
    }

    private Letter letter(String subject, String action) {
        String path = "/sale.html?id=" + facts.saleId();
        if (facts.orderId() != null) {
            lines.add(say("Order: ", "订单号：") + facts.orderId());
            path += "&order=" + facts.orderId();
        }
        return new Letter(
                language, subject + facts.item(), lines, null, new Letter.Link(action, path), facts.undoToken());
    }

    private String time(long millis) {
        return time(millis, facts.zone(), language);
    }

    private String money(long minor) {
        return Amounts.major(minor, facts.currency()).toPlainString() + " " + facts.currency();
    }

    private void line(String english, String chinese) {
        lines.add(say(english, chinese));
    }

    private String say(String english, String chinese) {
        return language == Language.ZH ? chinese : english;
    }
}
