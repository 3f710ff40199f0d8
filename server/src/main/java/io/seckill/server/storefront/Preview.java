package io.seckill.server.storefront;

import io.seckill.model.sale.Sale;
import io.seckill.server.partner.Amounts;
import java.text.NumberFormat;
import java.util.Currency;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** What a chat or a social site shows of a link to a sale. They run no script, so it goes into the page's head. */
record Preview(
        String shop,
        String name,
        long priceMinor,
        String currency,
        String base,
        @Nullable String pictureUrl,
        boolean unlisted) {
    static Preview of(Sale sale, String shop, String base) {
        return new Preview(
                shop, sale.name(), sale.priceMinor(), sale.currency(), base, sale.pictureUrl(), sale.unlisted());
    }

    /** In the Open Graph protocol. Some apps show no description, so the title has the price. */
    String html() {
        String title = escaped(name + " · " + price());
        return "<title>" + title + "</title>"
                + property("og:title", title)
                + property("og:description", escaped(shop))
                + (pictureUrl == null
                        ? ""
                        : property("og:image", escaped(base + pictureUrl))
                                + "<meta name=\"twitter:card\" content=\"summary_large_image\">")
                + (unlisted ? "<meta name=\"robots\" content=\"noindex\">" : "");
    }

    private String price() {
        NumberFormat format = NumberFormat.getCurrencyInstance(Locale.ENGLISH);
        var amount = Amounts.major(priceMinor, currency);
        format.setCurrency(Currency.getInstance(currency));
        format.setMinimumFractionDigits(amount.scale());
        format.setMaximumFractionDigits(amount.scale());
        return format.format(amount);
    }

    private static String property(String name, String content) {
        return "<meta property=\"" + name + "\" content=\"" + content + "\">";
    }

    private static String escaped(String text) {
        return text.replace("&", "&amp;")
                .replace("<", "&lt;")
                .replace(">", "&gt;")
                .replace("\"", "&quot;");
    }
}
