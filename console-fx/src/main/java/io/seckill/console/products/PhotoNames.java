package io.seckill.console.products;

import io.seckill.model.product.Article;
import io.seckill.model.product.Product;
import java.text.Normalizer;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Tells from a photo's name, or its folder's, which article it shows. */
final class PhotoNames {
    private static final Pattern BETWEEN_WORDS =
            Pattern.compile("[^\\p{L}\\p{N}]+|(?<=\\p{L})(?=\\p{N})|(?<=\\p{N})(?=\\p{L})");

    /** What a camera calls a photo, whose number may be any SKU. */
    private static final Pattern CAMERA_NAME = Pattern.compile("(?i)(^|/)(IMG|DSC[NF]?|PXL)[-_]?\\d[^/]*$");

    private static final Pattern ACCENTS = Pattern.compile("\\p{M}");

    /** From a name's or a SKU's words to the articles that have it. */
    private final Map<String, Set<Article>> known = new HashMap<>();

    PhotoNames(List<Article> articles) {
        for (Article article : articles) {
            Stream.concat(
                            Stream.of(article.name(), ArticleTable.skuStem(article)),
                            article.current().stream().map(Product::sku))
                    .map(PhotoNames::words)
                    .filter(words -> !words.isEmpty())
                    .forEach(words -> known.computeIfAbsent(
                                    String.join(" ", words),
                                    _ -> Collections.newSetFromMap(new java.util.IdentityHashMap<>()))
                            .add(article));
        }
    }

    /** The article with the longest name or SKU in the path, unless another has one as long. */
    Optional<Article> articleOf(String path) {
        List<String> words = words(CAMERA_NAME
                .matcher(path.replace('\\', '/').replaceFirst("\\.\\w+$", ""))
                .replaceFirst(""));
        for (int length = words.size(); length > 0; length--) {
            Set<Article> found = new HashSet<>();
            for (int from = 0; from + length <= words.size(); from++) {
                String key = String.join(" ", words.subList(from, from + length));
                // A number at the end counts the photos.
                if (from == 0 || !key.matches("\\d{1,2}")) {
                    found.addAll(known.getOrDefault(key, Set.of()));
                }
            }
            if (!found.isEmpty()) {
                return found.size() == 1 ? found.stream().findFirst() : Optional.empty();
            }
        }
        return Optional.empty();
    }

    private static List<String> words(String text) {
        String plain = ACCENTS.matcher(Normalizer.normalize(text, Normalizer.Form.NFKD))
                .replaceAll("")
                .toLowerCase(Locale.ROOT);
        return BETWEEN_WORDS
                .splitAsStream(plain)
                .filter(word -> !word.isEmpty())
                .toList();
    }
}
