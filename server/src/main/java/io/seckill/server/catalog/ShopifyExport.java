package io.seckill.server.catalog;

import io.seckill.server.platform.Refusal;
import io.seckill.server.spreadsheet.Line;
import io.seckill.server.spreadsheet.Sheet;
import io.seckill.server.spreadsheet.Texts;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Shopify's export of products: a row for each variant or further picture, with the article's own cells in its first row only. */
final class ShopifyExport {
    private static final int OPTIONS = 3;

    private record Heading(String name, @Nullable String description, List<String> optionNames) {}

    private final Sheet<ProductColumn> sheet;
    private final ProductFile file;
    private final List<Integer> optionNames;
    private final List<Integer> optionValues;
    private final Map<String, Heading> headings = new HashMap<>();

    ShopifyExport(Sheet<ProductColumn> sheet, ProductFile file) {
        this.sheet = sheet;
        this.file = file;
        optionNames = claim("name");
        optionValues = claim("value");
    }

    static boolean fits(Sheet<ProductColumn> sheet) {
        return (sheet.names("handle") || sheet.names("url handle")) && sheet.names("option1 value");
    }

    void read(Line<ProductColumn> line) {
        String handle = line.cell(ProductColumn.ARTICLE);
        if (!line.cell(ProductColumn.NAME).isEmpty() && (handle.isEmpty() || !headings.containsKey(handle))) {
            headings.put(handle, heading(line));
        }
        List<String> values = optionValues.stream().map(line::cell).toList();
        boolean isOnlyPicture = line.cell(ProductColumn.SKU).isEmpty()
                && line.cell(ProductColumn.PRICE).isEmpty()
                && values.getFirst().isEmpty();
        if (!isOnlyPicture) {
            file.add(line, () -> naming(line, handle, values));
        }
    }

    private Heading heading(Line<ProductColumn> line) {
        return new Heading(
                line.cell(ProductColumn.NAME),
                sheet.has(ProductColumn.DESCRIPTION)
                        ? file.description(line, line.cell(ProductColumn.DESCRIPTION))
                        : null,
                optionNames.stream().map(line::cell).toList());
    }

    private ProductFile.Naming naming(Line<ProductColumn> line, String handle, List<String> values) {
        Heading heading = headings.get(handle);
        if (heading == null) {
            throw Refusal.badField("name", "is empty, and no earlier row of " + Texts.quote(handle) + " has a title");
        }
        Options options = values.getFirst().equals("Default Title")
                ? Options.NONE
                : Options.of(IntStream.range(0, OPTIONS)
                        .mapToObj(i -> Map.entry(heading.optionNames().get(i), values.get(i)))
                        .toList());
        String article = handle.isEmpty() ? heading.name() : handle;
        boolean isVariant = !options.equals(Options.NONE);
        return new ProductFile.Naming(
                file.skuOr(line, isVariant ? article + "-" + options.label().replace(" / ", "-") : article),
                heading.name(),
                heading.description(),
                isVariant ? article : null,
                isVariant ? options : null);
    }

    private List<Integer> claim(String part) {
        return IntStream.rangeClosed(1, OPTIONS)
                .mapToObj(i -> sheet.claim("option" + i + " " + part))
                .toList();
    }
}
