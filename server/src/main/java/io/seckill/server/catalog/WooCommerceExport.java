package io.seckill.server.catalog;

import io.seckill.model.product.ImportResult;
import io.seckill.server.spreadsheet.Line;
import io.seckill.server.spreadsheet.Sheet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** WooCommerce's export of products: a row of the type {@code variable} is an article, and each {@code variation} names it as its parent. */
final class WooCommerceExport {
    private static final int MAX_ATTRIBUTES = 20;

    private record Heading(String name, @Nullable String description) {}

    private record Attribute(int name, int value) {}

    private final Sheet<ProductColumn> sheet;
    private final ProductFile file;
    private final int id;
    private final int type;
    private final int shortDescription;
    private final List<Attribute> attributes;

    /** By {@code id:101} and by SKU, either of which a variation may name. */
    private final Map<String, Heading> parents = new HashMap<>();

    WooCommerceExport(Sheet<ProductColumn> sheet, ProductFile file) {
        this.sheet = sheet;
        this.file = file;
        id = sheet.claim("id");
        type = sheet.claim("type");
        shortDescription = sheet.claim("short description");
        attributes = IntStream.rangeClosed(1, MAX_ATTRIBUTES)
                .mapToObj(i -> new Attribute(
                        sheet.claim("attribute " + i + " name"), sheet.claim("attribute " + i + " value(s)")))
                .toList();
    }

    static boolean fits(Sheet<ProductColumn> sheet) {
        return sheet.names("type") && sheet.names("regular price") && !sheet.names("price");
    }

    /** A variation may come before its parent. */
    void read() {
        sheet.scan(line -> {
            if (is(line, "variable")) {
                Heading heading = heading(line);
                parents.put("id:" + line.cell(id), heading);
                parents.put(line.cell(ProductColumn.SKU), heading);
            }
        });
        parents.remove("");
        sheet.forEach(line -> {
            if (is(line, "variable")) {
                return;
            }
            if (is(line, "grouped")
                    || is(line, "external")
                    || line.cell(ProductColumn.PRICE).isEmpty()) {
                file.remark(ImportResult.RemarkKind.LEFT_OUT, line);
            } else {
                file.add(line, () -> is(line, "variation") ? variation(line) : simple(line));
            }
        });
    }

    /** The cell may go on, as in {@code simple, virtual}. */
    private boolean is(Line<ProductColumn> line, String kind) {
        return line.cell(type).startsWith(kind);
    }

    private ProductFile.Naming simple(Line<ProductColumn> line) {
        Heading heading = heading(line);
        return new ProductFile.Naming(sku(line), heading.name(), heading.description(), null, null);
    }

    private ProductFile.Naming variation(Line<ProductColumn> line) {
        String parent = line.cell(ProductColumn.ARTICLE);
        // A variation is named "Wool socks - 36-40".
        Heading heading = parents.getOrDefault(
                parent, new Heading(line.cell(ProductColumn.NAME).replaceFirst("(.+) - .*", "$1"), null));
        Options options = Options.of(attributes.stream()
                .map(attribute -> Map.entry(
                        line.cell(attribute.name()),
                        line.cell(attribute.value()).replace("\\,", ",")))
                .toList());
        return new ProductFile.Naming(
                sku(line), heading.name(), heading.description(), parent.isEmpty() ? heading.name() : parent, options);
    }

    private String sku(Line<ProductColumn> line) {
        return line.cell(id).isEmpty() ? line.code(ProductColumn.SKU) : file.skuOr(line, "wc-" + line.cell(id));
    }

    private Heading heading(Line<ProductColumn> line) {
        String description = line.cell(ProductColumn.DESCRIPTION);
        // The export writes a line break as a backslash and an n.
        String html = (description.isEmpty() ? line.cell(shortDescription) : description)
                .replaceAll("(?<!\\\\)\\\\n", "<br>");
        boolean describes = sheet.has(ProductColumn.DESCRIPTION) || shortDescription >= 0;
        return new Heading(
                line.cell(ProductColumn.NAME).replace("&amp;", "&"), describes ? file.description(line, html) : null);
    }
}
