package io.seckill.console.products;

import io.seckill.console.form.Entry;
import io.seckill.console.form.Form;
import io.seckill.console.form.Parsers;
import io.seckill.model.product.Article;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** An article's sizes, or its colours, typed as one list. One that takes the place of another renames it. */
final class Axis {
    /** A comma before a lone 5 belongs to a half size. */
    private static final Pattern BETWEEN = Pattern.compile("[，、;]|(?<!\\d),|,(?!5\\b)");

    /** @param stored what the article's variants have, or the name itself if none has it yet */
    record Value(String name, String stored) {}

    private final List<String> stored;
    private final Entry<List<String>> entry;

    Axis(Form form, String id, String label, String example, List<String> stored) {
        this.stored = stored;
        String initial = String.join(", ", stored);
        entry = form.entry(id, label, initial, typed -> typed.equals(initial.strip()) ? stored : parse(typed))
                .optional(example);
    }

    private static List<String> parse(String typed) {
        return BETWEEN.splitAsStream(typed)
                .map(String::strip)
                .filter(name -> !name.isEmpty())
                .distinct()
                .map(Parsers.text(Article.MAX_OPTION))
                .toList();
    }

    /** One empty value if the article has none. */
    List<Value> values() {
        List<String> typed = entry.valueOr(List.of());
        List<String> names = typed.isEmpty() ? List.of("") : typed;
        return IntStream.range(0, names.size())
                .mapToObj(i -> {
                    boolean renames =
                            !stored.contains(names.get(i)) && i < stored.size() && !names.contains(stored.get(i));
                    return new Value(names.get(i), renames ? stored.get(i) : names.get(i));
                })
                .toList();
    }

    Entry<List<String>> entry() {
        return entry;
    }
}
