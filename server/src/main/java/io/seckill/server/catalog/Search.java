package io.seckill.server.catalog;

import static java.util.Objects.requireNonNullElse;

import io.seckill.model.product.NewProduct;
import io.seckill.server.platform.Refusal;
import io.seckill.server.web.Call;
import io.seckill.server.web.Route;
import java.util.List;
import java.util.regex.Pattern;

/** What a list of products or of articles is narrowed to. */
record Search(List<String> words, boolean archived) {
    private static final Pattern SPACES = Pattern.compile("(?U)\\s+");

    static Route declaredOn(Route route) {
        return route.query(
                        "q",
                        String.class,
                        "Words that must each be in the SKU, the name, the size or the colour, in any case")
                .query("archived", boolean.class, "List the archived ones instead of the others");
    }

    static Search of(Call call) {
        String text = requireNonNullElse(call.query("q"), "");
        if (text.length() > NewProduct.MAX_NAME) {
            throw Refusal.badField("q", "may have at most " + NewProduct.MAX_NAME + " characters");
        }
        return new Search(
                SPACES.splitAsStream(text).filter(word -> !word.isEmpty()).toList(),
                call.query("archived", Boolean.class).orElse(false));
    }

    /** Goes on from another condition on {@code products p}. */
    String condition() {
        return " AND p.archived = " + archived
                + " AND CONCAT_WS(' ', p.sku, p.name, p.size, p.colour) COLLATE utf8mb4_general_ci LIKE ? ESCAPE '!'"
                        .repeat(words.size());
    }

    Object[] arguments() {
        return words.stream()
                .map(word -> "%" + word.replaceAll("[!%_]", "!$0") + "%")
                .toArray();
    }
}
