package io.seckill.server.catalog;

import static java.util.Objects.requireNonNull;

import io.seckill.model.product.Article;
import io.seckill.model.product.DecimalMark;
import io.seckill.model.product.ImportOptions;
import io.seckill.model.product.ImportResult.Remark;
import io.seckill.model.product.ImportResult.RemarkKind;
import io.seckill.model.product.NewProduct;
import io.seckill.server.platform.Refusal;
import io.seckill.server.spreadsheet.Faults;
import io.seckill.server.spreadsheet.Line;
import io.seckill.server.spreadsheet.Sheet;
import io.seckill.server.spreadsheet.Texts;
import io.seckill.server.token.Secrets;
import java.util.ArrayList;
import java.util.Currency;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A file of products: its good rows by article, and the faults of the others. */
final class ProductFile {
    /** A null leaves what a known product has. */
    record Row(
            int number,
            String sku,
            String name,
            @Nullable String description,
            long priceMinor,
            String currency,
            @Nullable Integer stock,
            @Nullable Options options) {}

    /** What a row is, once its format has been read. A null article is none. */
    record Naming(
            String sku,
            String name,
            @Nullable String description,
            @Nullable String article,
            @Nullable Options options) {}

    private static final Pattern DIGITS = Pattern.compile("\\d+(\\.\\d+)?");

    private final Sheet<ProductColumn> sheet;
    private final ImportOptions options;
    private final boolean isExport;
    private final List<List<Row>> articles = new ArrayList<>();
    private final Map<String, List<Row>> byArticle = new HashMap<>();
    private final Map<String, Integer> rowOfSku = new HashMap<>();
    private final Map<RemarkKind, Remark> remarks = new EnumMap<>(RemarkKind.class);

    private ProductFile(Sheet<ProductColumn> sheet, ImportOptions options) {
        this.sheet = sheet;
        this.options = options;
        isExport = ShopifyExport.fits(sheet) || WooCommerceExport.fits(sheet);
    }

    static ProductFile read(Sheet<ProductColumn> sheet, ImportOptions options) {
        ProductFile file = new ProductFile(sheet, options);
        if (!file.isExport && !options.keepStock()) {
            sheet.require(List.of(ProductColumn.STOCK));
        }
        if (!sheet.has(ProductColumn.CURRENCY) && options.currency() == null) {
            throw sheet.fault(
                    ProductColumn.CURRENCY,
                    "the header lacks currency. Add that column, or give the currency of all its prices");
        }
        if (ShopifyExport.fits(sheet)) {
            sheet.forEach(new ShopifyExport(sheet, file)::read);
        } else if (WooCommerceExport.fits(sheet)) {
            new WooCommerceExport(sheet, file).read();
        } else {
            sheet.forEach(file::readPlain);
        }
        return file;
    }

    /** Each list is the variants of one article, or one row that names no article. */
    List<List<Row>> articles() {
        return articles;
    }

    Faults faults() {
        return sheet.faults();
    }

    List<String> ignored() {
        return sheet.ignored();
    }

    List<Remark> remarks() {
        return List.copyOf(remarks.values());
    }

    boolean lists(String sku) {
        return rowOfSku.containsKey(sku);
    }

    boolean keepsStock() {
        return options.keepStock();
    }

    void remark(RemarkKind kind, Line<?> line) {
        remarks.merge(
                kind,
                new Remark(kind, 1, line.number()),
                (first, _) -> new Remark(kind, first.rows() + 1, first.firstRow()));
    }

    /** A shop's description as text, and cut to fit. */
    String description(Line<?> line, String html) {
        String text = Html.text(html);
        if (text.codePointCount(0, text.length()) <= NewProduct.MAX_DESCRIPTION) {
            return text;
        }
        remark(RemarkKind.DESCRIPTION_SHORTENED, line);
        return text.substring(0, text.offsetByCodePoints(0, NewProduct.MAX_DESCRIPTION - 1)) + "…";
    }

    /** The row's SKU. Shops need none, so one may be made of what stays the same in their next export. */
    String skuOr(Line<ProductColumn> line, String standIn) {
        String sku = line.code(ProductColumn.SKU);
        if (!sku.isEmpty()) {
            return sku;
        }
        remark(RemarkKind.SKU_MADE_UP, line);
        return standIn.length() <= NewProduct.MAX_SKU
                ? standIn
                : standIn.substring(0, standIn.offsetByCodePoints(0, 24)) + "-"
                        + Secrets.sha256(standIn).substring(0, 12);
    }

    private void readPlain(Line<ProductColumn> line) {
        if (line.isLongerThanHeader() && numberIsSplit(line)) {
            faults().add(line.number(), null, sheet.tooManyCells());
            return;
        }
        add(line, () -> {
            String name = line.text(ProductColumn.NAME);
            Options given = Options.checked(line.text(ProductColumn.SIZE), line.text(ProductColumn.COLOUR));
            boolean isVariant = !given.equals(Options.NONE);
            String article = line.cell(ProductColumn.ARTICLE);
            return new Naming(
                    line.code(ProductColumn.SKU),
                    name,
                    sheet.has(ProductColumn.DESCRIPTION) ? line.cell(ProductColumn.DESCRIPTION) : null,
                    !isVariant ? null : article.isEmpty() ? name : article,
                    isVariant ? given : null);
        });
    }

    /** Checks the row, and reads the cells that every format has. */
    void add(Line<ProductColumn> line, Supplier<Naming> reading) {
        int faultsBefore = faults().count();
        Naming naming = line.read(reading);
        String sku = naming == null ? null : line.read(() -> unusedSku(naming.sku(), line.number()));
        String name = naming == null ? null : line.read(() -> Fields.name(naming.name()));
        String given = naming == null ? null : naming.description();
        String description = given == null ? null : line.read(() -> Fields.description(given));
        Currency currency = line.read(() -> Fields.currency(
                "currency",
                sheet.has(ProductColumn.CURRENCY)
                        ? line.cell(ProductColumn.CURRENCY)
                        : requireNonNull(options.currency())));
        Long priceMinor = currency == null ? null : line.read(() -> price(line, currency));
        Integer stock = isCounted(line) ? line.read(() -> stock(line)) : null;
        if (naming != null
                && sku != null
                && name != null
                && currency != null
                && priceMinor != null
                && faults().count() == faultsBefore) {
            place(
                    naming.article(),
                    new Row(
                            line.number(),
                            sku,
                            name,
                            description,
                            priceMinor,
                            currency.getCurrencyCode(),
                            stock,
                            naming.options()));
        }
    }

    private void place(@Nullable String article, Row row) {
        if (article == null) {
            articles.add(List.of(row));
            return;
        }
        List<Row> variants = byArticle.computeIfAbsent(article, _ -> new ArrayList<>());
        if (variants.isEmpty()) {
            articles.add(variants);
        }
        if (variants.size() == Article.MAX_VARIANTS) {
            faults().add(row.number(), "article", "an article may have at most " + Article.MAX_VARIANTS + " variants");
        } else {
            variants.add(row);
        }
    }

    private long price(Line<ProductColumn> line, Currency currency) {
        String cell = line.cell(ProductColumn.PRICE);
        DecimalMark mark = mark(line, ProductColumn.PRICE);
        if (mark == null && isExport) {
            // Shops export no grouping.
            mark = cell.contains(",") ? DecimalMark.COMMA : DecimalMark.POINT;
        } else if (mark == null
                && currency.getDefaultFractionDigits() == 3
                && sheet.isCommaSeparated()
                && cell.contains(".")) {
            mark = DecimalMark.POINT;
        }
        return Amounts.priceMinor(cell, currency, mark);
    }

    /** A shop leaves the stock out where it does not count it, or counts it for several places or for the whole article. */
    private boolean isCounted(Line<ProductColumn> line) {
        String cell = line.cell(ProductColumn.STOCK);
        if (isExport && (cell.isEmpty() || cell.equals("parent"))) {
            remark(RemarkKind.STOCK_NOT_COUNTED, line);
            return false;
        }
        return sheet.has(ProductColumn.STOCK);
    }

    private int stock(Line<ProductColumn> line) {
        String cell = line.cell(ProductColumn.STOCK);
        if (isExport && cell.matches("'?-\\d+")) {
            remark(RemarkKind.STOCK_NEGATIVE, line);
            return 0;
        }
        return Amounts.stock(cell, mark(line, ProductColumn.STOCK));
    }

    private @Nullable DecimalMark mark(Line<ProductColumn> line, ProductColumn column) {
        return line.isNumber(column) ? DecimalMark.POINT : options.decimalMark();
    }

    /** An unquoted 12,50 before an empty last cell would otherwise pass for a row that merely ends with a comma. */
    private boolean numberIsSplit(Line<ProductColumn> line) {
        int price = sheet.position(ProductColumn.PRICE);
        int stock = sheet.has(ProductColumn.STOCK) ? sheet.position(ProductColumn.STOCK) : price;
        int next = Math.max(price, stock) + 1;
        int afterFirst = Math.min(price, stock) + 1;
        return sheet.isCommaSeparated()
                && (DIGITS.matcher(line.cell(next)).matches()
                        || (afterFirst < next - 1
                                && DIGITS.matcher(line.cell(afterFirst)).matches()));
    }

    private String unusedSku(String given, int number) {
        String sku = Fields.sku(given);
        Integer earlier = rowOfSku.putIfAbsent(sku, number);
        if (earlier != null) {
            throw Refusal.badField("sku", Texts.quote(sku) + " is also in row " + earlier);
        }
        return sku;
    }
}
