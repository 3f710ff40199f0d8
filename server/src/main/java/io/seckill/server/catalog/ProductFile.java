package io.seckill.server.catalog;

import io.seckill.model.ErrorCode;
import io.seckill.model.Problem;
import io.seckill.model.product.ImportResult;
import io.seckill.model.product.NewProduct;
import io.seckill.server.catalog.Header.Column;
import io.seckill.server.platform.Refusal;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;
import java.util.ArrayList;
import java.util.Currency;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;
import org.jspecify.annotations.Nullable;

/** A CSV file of products, read as a spreadsheet may have saved it: its good rows, and the faults of the others. */
final class ProductFile {
    private static final int MAX_CELLS = 16_384;
    private static final Pattern ROUNDED_BY_SPREADSHEET = Pattern.compile("\\d([.,]\\d+)?[Ee]\\+\\d+");
    private static final Pattern FORMULA_ERROR = Pattern.compile("#(N/A|REF!|VALUE!|NAME\\?|DIV/0!|NUM!|NULL!)");
    private static final Pattern KEPT_AS_TEXT = Pattern.compile("^=\"([^\"]*)\"$");
    private static final Pattern DIGITS = Pattern.compile("\\d+(\\.\\d+)?");

    record Row(int number, NewProduct product) {}

    private final Header header;
    private final int width;
    private final List<Row> rows = new ArrayList<>();
    private final Map<String, Integer> rowOfSku = new HashMap<>();
    private final Faults faults = new Faults();
    private int products;

    private ProductFile(Header header) {
        this.header = header;
        width = header.width();
    }

    static ProductFile read(byte[] bytes, Charset charset) {
        CharBuffer text = decode(bytes, charset);
        ProductFile file = new ProductFile(Header.find(text));
        RowReader reader = new RowReader(text);
        int number = 0;
        try (CSVParser records = Header.parse(reader, file.header.delimiter())) {
            for (CSVRecord cells : records) {
                reader.rowEnded();
                number++;
                if (cells.size() > MAX_CELLS) {
                    throw Faults.single(number, null, "it has over " + MAX_CELLS + " cells");
                }
                if (number > file.header.row()) {
                    file.add(number, cells);
                }
            }
        } catch (IOException | UncheckedIOException e) {
            file.faults.add(
                    number + 1,
                    null,
                    reader.rowIsTooLong()
                            ? "it has over " + RowReader.MAX_CHARACTERS
                                    + " characters: too many cells, or a quoted cell that is not closed"
                            : "a quoted cell is not closed, or has text after its closing quote. Double each quote inside a cell");
        }
        return file;
    }

    List<Row> rows() {
        return rows;
    }

    Faults faults() {
        return faults;
    }

    Header header() {
        return header;
    }

    private static CharBuffer decode(byte[] bytes, Charset charset) {
        CharsetDecoder decoder = charset.newDecoder();
        CharBuffer text = CharBuffer.allocate((int) Math.ceil(bytes.length * (double) decoder.maxCharsPerByte()));
        boolean failed = decoder.decode(ByteBuffer.wrap(bytes), text, true).isError();
        text.flip();
        if (failed) {
            throw Faults.single(
                    rowAt(text, text.length()),
                    null,
                    "it has bytes that are not " + charset.name() + ". Save the file as \"CSV UTF-8\","
                            + " or name its charset, such as GBK, windows-1252 or UTF-16");
        }
        return text.length() > 0 && text.get(0) == '\uFEFF' ? text.position(1) : text;
    }

    /** The row that a character is in, for faults that are found before the cells are. */
    private static int rowAt(CharBuffer text, int offset) {
        int row = 1;
        boolean quoted = false;
        for (int i = 0; i < offset; i++) {
            char c = text.charAt(i);
            quoted ^= c == '"';
            if (!quoted && (c == '\r' || (c == '\n' && (i == 0 || text.charAt(i - 1) != '\r')))) {
                row++;
            }
        }
        return row;
    }

    private void add(int number, CSVRecord cells) {
        if (isEmptyFrom(cells, 0) || header.isRepeatedIn(cells)) {
            return;
        }
        if (++products > ImportResult.MAX_ROWS) {
            String detail = "A file may have at most " + ImportResult.MAX_ROWS + " products; import it in parts";
            throw new Refusal(Problem.of(ErrorCode.TOO_LARGE, detail, "body"), 1);
        }
        if (!isEmptyFrom(cells, width) || (cells.size() > header.names().size() && numberIsSplit(cells))) {
            faults.add(
                    number,
                    null,
                    "it has more cells than the header. Put a value that holds \"" + header.delimiter()
                            + "\" in quotes");
            return;
        }
        String sku = field(number, () -> sku(header.cell(cells, Column.SKU), number));
        String name = field(number, () -> Fields.name(computed("name", header.cell(cells, Column.NAME))));
        String description = field(number, () -> Fields.description(header.cell(cells, Column.DESCRIPTION)));
        Currency currency = field(number, () -> Fields.currency("currency", header.cell(cells, Column.CURRENCY)));
        Long priceMinor = currency == null
                ? null
                : field(
                        number,
                        () -> Amounts.priceMinor(
                                header.cell(cells, Column.PRICE), currency, header.delimiter() == ','));
        Integer stock = field(number, () -> Amounts.stock(header.cell(cells, Column.STOCK)));
        if (sku != null
                && name != null
                && description != null
                && currency != null
                && priceMinor != null
                && stock != null) {
            rows.add(new Row(
                    number, new NewProduct(sku, name, description, priceMinor, currency.getCurrencyCode(), stock)));
        }
    }

    private static boolean isEmptyFrom(CSVRecord cells, int from) {
        for (int i = from; i < cells.size(); i++) {
            if (!Fields.trim(cells.get(i)).isEmpty()) {
                return false;
            }
        }
        return true;
    }

    /** An unquoted 12,50 before an empty last cell would otherwise pass for a row that merely ends with a comma. */
    private boolean numberIsSplit(CSVRecord cells) {
        int price = header.position(Column.PRICE);
        int stock = header.position(Column.STOCK);
        int next = Math.max(price, stock) + 1;
        int afterFirst = Math.min(price, stock) + 1;
        return header.delimiter() == ','
                && (DIGITS.matcher(cells.get(next)).matches()
                        || (afterFirst < next - 1
                                && DIGITS.matcher(cells.get(afterFirst)).matches()));
    }

    private String sku(String cell, int number) {
        String sku = Fields.sku(computed(
                "sku", cell.startsWith("=") ? KEPT_AS_TEXT.matcher(cell).replaceFirst("$1") : cell));
        if (ROUNDED_BY_SPREADSHEET.matcher(sku).matches()) {
            throw Refusal.badField(
                    "sku",
                    Fields.quote(sku) + " is a long number that a spreadsheet has rounded. Format the column as text");
        }
        Integer earlier = rowOfSku.putIfAbsent(sku, number);
        if (earlier != null) {
            throw Refusal.badField("sku", Fields.quote(sku) + " is also in row " + earlier);
        }
        return sku;
    }

    private static String computed(String field, String cell) {
        if (cell.startsWith("#") && FORMULA_ERROR.matcher(cell).matches()) {
            throw Refusal.badField(field, Fields.quote(cell) + " is the error of a spreadsheet's formula");
        }
        return cell;
    }

    private <T> @Nullable T field(int number, Supplier<T> reading) {
        try {
            return reading.get();
        } catch (Refusal e) {
            faults.add(number, e.problem());
            return null;
        }
    }
}
