package io.seckill.server.democheckout;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.seckill.model.delivery.PostalAddress;
import io.seckill.model.payment.Quote;
import io.seckill.server.partner.Amounts;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The pretend checkout's HTML, in English or Chinese. */
final class CheckoutPage {
    private static final String TEMPLATE = resource("page.html");
    private static final Pattern PLACEHOLDER = Pattern.compile("\\{\\{(\\w+)}}");

    private final String stylesheet;
    private final boolean chinese;

    CheckoutPage(String stylesheet, boolean chinese) {
        this.stylesheet = stylesheet;
        this.chinese = chinese;
    }

    static String resource(String name) {
        try (InputStream in = requireNonNull(CheckoutPage.class.getResourceAsStream(name))) {
            return new String(in.readAllBytes(), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    String of(Quote quote) {
        String back =
                "<a id=\"back\" href=\"" + escape(quote.returnUrl()) + "\">" + say("Back to the shop", "返回商店") + "</a>";
        if (quote.reason() != null) {
            return page(notice(
                            switch (quote.reason()) {
                                case ALREADY_PAID -> say("This order has been paid already.", "此订单已支付。");
                                case LAPSED ->
                                    say(
                                            "This order was cancelled or has run out of time. Nothing was charged.",
                                            "此订单已取消或已超时，未扣款。");
                                case ADDRESS_REQUIRED ->
                                    say(
                                            "This order needs a delivery address. Add one in the shop, then come back.",
                                            "此订单需要收货地址，请先返回商店填写。");
                                case HOUSEHOLD_LIMIT ->
                                    say(
                                            "Your household has reached this sale's limit. Nothing was charged.",
                                            "您的家庭已达到本次活动的每户限购上限，未扣款。");
                            })
                    + back);
        }
        String total = Amounts.major(quote.amountMinor(), quote.currency()).toPlainString() + " " + quote.currency();
        PostalAddress to = quote.address();
        return page("<dl>"
                + line(say("Item", "商品"), quote.name())
                + (quote.option() == null ? "" : line(say("Size", "规格"), quote.option()))
                + line(say("Quantity", "数量"), Integer.toString(quote.quantity()))
                + (to == null
                        ? ""
                        : line(say("Deliver to", "收货地址"), String.join(", ", to.recipient(), to.line1(), to.city())))
                + line(say("Total", "合计"), total)
                + "</dl><form method=\"post\"><button id=\"pay\">" + say("Pay ", "支付 ") + escape(total)
                + "</button></form>"
                + back);
    }

    String badLink() {
        return page(notice(
                say("This link is not valid. Open the order in the shop and pay from there.", "链接无效，请在商店中打开订单后再支付。")));
    }

    String tryAgain() {
        return page(notice(say("The shop did not answer. Reload this page to try again.", "商店暂无响应，请刷新页面重试。")));
    }

    private String page(String content) {
        Map<String, String> values = Map.of(
                "lang", say("en", "zh-Hans"),
                "title", say("Checkout", "收银台"),
                "badge", say("Demo: no money moves", "演示：不会产生真实扣款"),
                "stylesheet", stylesheet,
                "content", content);
        return PLACEHOLDER
                .matcher(TEMPLATE)
                .replaceAll(match -> Matcher.quoteReplacement(requireNonNull(values.get(match.group(1)))));
    }

    private String say(String inEnglish, String inChinese) {
        return chinese ? inChinese : inEnglish;
    }

    private static String notice(String sentence) {
        return "<p role=\"alert\">" + sentence + "</p>";
    }

    private static String line(String label, String value) {
        return "<div><dt>" + label + "</dt><dd>" + escape(value) + "</dd></div>";
    }

    private static String escape(String text) {
        return text.replace("&", "&amp;")
                .replace("<", "&lt;")
                .replace(">", "&gt;")
                .replace("\"", "&quot;");
    }
}
