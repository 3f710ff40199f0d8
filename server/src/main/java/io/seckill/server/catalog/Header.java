package io.seckill.server.catalog;

import io.seckill.model.Json;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.CharBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;

/** A file's header: which row it is, what separates its cells, and which cell is which column. */
record Header(int row, char delimiter, List<String> names, Map<Column, Integer> positions) {
    private static final List<Character> DELIMITERS = List.of(',', ';', '\t', '|');
    private static final int MAX_ROW = 100;
    private static final int SEARCHED_CHARACTERS = 256 * 1024;
    private static final Map<String, Column> BY_NAME =
            Arrays.stream(Column.values()).collect(Collectors.toMap(Json::name, Function.identity()));

    enum Column {
        SKU,
        NAME,
        PRICE,
        CURRENCY,
        STOCK,
        /** The only one that a file may leave out. */
        DESCRIPTION
    }

    /** The first row that names every column under one of the delimiters. Whatever is above it is a title. */
    static Header find(CharBuffer text) {
        CharBuffer start = text.subSequence(0, Math.min(text.length(), SEARCHED_CHARACTERS));
        Header best = new Header(1, ',', List.of(), Map.of());
        for (char delimiter : DELIMITERS) {
            try (CSVParser rows = parse(new RowReader(start), delimiter)) {
                for (CSVRecord row : rows) {
                    Header candidate = of(row, delimiter);
                    best = candidate.missing().size() < best.missing().size() ? candidate : best;
                    if (best.missing().isEmpty() || row.getRecordNumber() == MAX_ROW) {
                        break;
                    }
                }
            } catch (IOException | UncheckedIOException expected) {
                // Under the wrong delimiter, quotes seem misplaced.
            }
        }
        return best.checked();
    }

    /** Empty lines are kept, so that a record's number is its row in a spreadsheet. */
    static CSVParser parse(RowReader text, char delimiter) throws IOException {
        return CSVFormat.DEFAULT
                .builder()
                .setDelimiter(delimiter)
                .setIgnoreEmptyLines(false)
                .setIgnoreSurroundingSpaces(true)
                .get()
                .parse(text);
    }

    private static Header of(CSVRecord row, char delimiter) {
        List<String> names = row.stream().map(Fields::trim).toList();
        Map<Column, Integer> positions = new EnumMap<>(Column.class);
        for (int i = 0; i < names.size(); i++) {
            Column column = BY_NAME.get(key(names.get(i)));
            if (column != null) {
                positions.putIfAbsent(column, i);
            }
        }
        return new Header((int) row.getRecordNumber(), delimiter, names, positions);
    }

    private static String key(String name) {
        return name.toLowerCase(Locale.ROOT);
    }

    private List<String> missing() {
        return Arrays.stream(Column.values())
                .filter(column -> column != Column.DESCRIPTION && !positions.containsKey(column))
                .map(Json::name)
                .toList();
    }

    private Header checked() {
        if (!missing().isEmpty()) {
            throw Faults.single(
                    row,
                    missing().get(0),
                    "the header lacks " + String.join(", ", missing()) + ". One of the first " + MAX_ROW
                            + " rows must name the columns sku, name, price, currency and stock");
        }
        for (int i = 0; i < names.size(); i++) {
            Column column = BY_NAME.get(key(names.get(i)));
            if (column != null && position(column) != i) {
                throw Faults.single(row, Json.name(column), "the header names " + Json.name(column) + " twice");
            }
        }
        return this;
    }

    /** -1 for a column that the file does not have. */
    int position(Column column) {
        return positions.getOrDefault(column, -1);
    }

    /** Empty where the row is too short. */
    String cell(CSVRecord cells, Column column) {
        int position = position(column);
        return position >= 0 && position < cells.size() ? Fields.trim(cells.get(position)) : "";
    }

    /** The cells up to the last one with a name; spreadsheets pad rows beyond it. */
    int width() {
        int width = names.size();
        while (names.get(width - 1).isEmpty()) {
            width--;
        }
        return width;
    }

    /** As in files that were joined. */
    boolean isRepeatedIn(CSVRecord cells) {
        return positions.keySet().stream()
                .allMatch(column -> cell(cells, column).equalsIgnoreCase(column.name()));
    }

    List<String> ignored() {
        List<String> ignored = new ArrayList<>(names);
        ignored.removeIf(name -> name.isEmpty() || BY_NAME.containsKey(key(name)));
        return ignored;
    }
}
