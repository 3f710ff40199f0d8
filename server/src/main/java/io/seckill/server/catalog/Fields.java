package io.seckill.server.catalog;

import static io.seckill.server.spreadsheet.Texts.quote;
import static io.seckill.server.spreadsheet.Texts.trim;

import io.seckill.model.product.Article;
import io.seckill.model.product.NewProduct;
import io.seckill.model.product.Product;
import io.seckill.server.platform.Refusal;
import java.text.Normalizer;
import java.util.Currency;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;

/** The rules for a product's fields, whether they come as JSON or in a file. */
public final class Fields {

    /** Gold, drawing rights and the like have no minor unit, and nothing is priced in them. */
    private static final Map<String, Currency> CURRENCIES = Currency.getAvailableCurrencies().stream()
            .filter(currency -> currency.getDefaultFractionDigits() >= 0)
            .collect(Collectors.toUnmodifiableMap(Currency::getCurrencyCode, Function.identity()));

    private Fields() {}

    static NewProduct checked(NewProduct product) {
        return new NewProduct(
                sku(product.sku()),
                name(product.name()),
                description(product.description()),
                product.priceMinor(),
                currency("currency", product.currency()).getCurrencyCode(),
                product.stock());
    }

    static String sku(String text) {
        String sku = line("sku", text, NewProduct.MAX_SKU);
        if (sku.chars().anyMatch(c -> Character.isISOControl(c) || Character.getType(c) == Character.FORMAT)) {
            throw Refusal.badField("sku", "holds a line break or an invisible character");
        }
        return sku;
    }

    static String name(String text) {
        return line("name", text, NewProduct.MAX_NAME);
    }

    static String description(String text) {
        return text("description", text, NewProduct.MAX_DESCRIPTION);
    }

    public static Currency currency(String field, String given) {
        String code = trim(given);
        Currency currency = code.length() > 3
                ? null
                : CURRENCIES.get(
                        Normalizer.normalize(code, Normalizer.Form.NFKC).toUpperCase(Locale.ROOT));
        if (currency == null) {
            throw Refusal.badField(field, quote(code) + " is not an ISO 4217 code, such as EUR or CNY");
        }
        return currency;
    }

    /** A size or a colour, which may be empty. */
    static String option(String field, String text) {
        return text(field, text, Article.MAX_OPTION);
    }

    static void checkOptions(String size, String colour) {
        text("size", Product.option(size, colour), Article.MAX_OPTION);
    }

    private static String line(String field, String given, int maxLength) {
        String text = text(field, given, maxLength);
        if (text.isEmpty()) {
            throw Refusal.badField(field, "is empty");
        }
        return text;
    }

    private static String text(String field, String given, int maxLength) {
        String text = trim(given).replace("\r\n", "\n").replace('\r', '\n');
        if (text.codePointCount(0, text.length()) > maxLength) {
            throw Refusal.badField(field, "may have at most " + maxLength + " characters");
        }
        if (text.indexOf(0) >= 0) {
            throw Refusal.badField(field, "holds a character that is not text");
        }
        return text;
    }
}
