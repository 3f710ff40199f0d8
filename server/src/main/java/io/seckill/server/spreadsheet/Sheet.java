package io.seckill.server.spreadsheet;

import io.seckill.model.ErrorCode;
import io.seckill.model.Problem;
import io.seckill.server.platform.Refusal;
import java.nio.charset.Charset;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The rows under a file's header, by the columns {@code C}. */
public final class Sheet<C extends Enum<C> & Column> {
    public static final int MAX_ROWS = 200_000;

    private final Header header;
    private final Map<C, Integer> positions;
    private final Set<Integer> used = new HashSet<>();
    private final Faults faults = new Faults();

    Sheet(Header header, Class<C> type, Map<C, String> chosen) {
        this.header = header;
        positions = header.positions(type, chosen);
        used.addAll(positions.values());
        chosen.forEach((column, name) -> {
            if (!name.isEmpty() && !has(column)) {
                throw fault(
                        column,
                        "the header has no " + Texts.quote(name) + ", which was chosen for " + Imports.name(column));
            }
        });
        require(Stream.of(type.getEnumConstants()).filter(Column::required).toList());
        positions.forEach((column, position) -> {
            if (header.keys().lastIndexOf(header.keys().get(position)) != position) {
                throw fault(column, "the header names " + Imports.name(column) + " twice");
            }
        });
    }

    /** Computes for long. A file that cannot be read, or that lacks a required column, is refused. */
    public static <C extends Enum<C> & Column> Sheet<C> of(byte[] bytes, Charset charset, Class<C> type) {
        return new Sheet<>(Header.find(bytes, charset, type, Map.of()), type, Map.of());
    }

    /** Refuses the file unless it has these. */
    public void require(List<C> columns) {
        List<C> missing = columns.stream().filter(column -> !has(column)).toList();
        if (!missing.isEmpty()) {
            throw fault(
                    missing.getFirst(),
                    "the header lacks " + missing.stream().map(Imports::name).collect(Collectors.joining(", "))
                            + ". Name each in one of the first " + Grid.MAX_HEADER_ROW
                            + " rows, or say which column holds it");
        }
    }

    /** Refuses the file for a fault of its header. */
    public Refusal fault(C column, String cause) {
        return Faults.single(header.row(), Imports.name(column), cause);
    }

    public boolean has(C column) {
        return positions.containsKey(column);
    }

    /** Whether there is a header of this name. */
    public boolean names(String name) {
        return header.position(name) >= 0;
    }

    /** The position of a further column that will be read, or -1. */
    public int claim(String name) {
        int position = header.position(name);
        used.add(position);
        return position;
    }

    /** Such a file cannot have come from a country that writes a comma for the decimal point, unless by hand. */
    public boolean isCommaSeparated() {
        return header.grid().separator().equals(",");
    }

    /** Leaves out empty rows, and the header where joined files repeat it. */
    public void forEach(Consumer<Line<C>> reader) {
        read(reader, faults);
    }

    /** A look ahead, which leaves the file's faults for {@link #forEach} to find. */
    public void scan(Consumer<Line<C>> reader) {
        read(reader, new Faults());
    }

    private void read(Consumer<Line<C>> reader, Faults found) {
        int width = header.width();
        int[] count = {0};
        header.grid()
                .forEach(
                        cells -> {
                            if (cells.number() <= header.row() || cells.isEmptyFrom(0) || isHeader(cells)) {
                                return;
                            }
                            if (++count[0] > MAX_ROWS) {
                                String detail = "A file may have at most " + MAX_ROWS + " rows; import it in parts";
                                throw new Refusal(Problem.of(ErrorCode.TOO_LARGE, detail, "body"), 1);
                            }
                            // In a workbook, a remark beside the table has shifted nothing.
                            if (cells.isEmptyFrom(width)
                                    || header.grid().separator().isEmpty()) {
                                reader.accept(new Line<>(this, cells));
                            } else {
                                found.add(cells.number(), null, tooManyCells());
                            }
                        },
                        found);
    }

    public Faults faults() {
        return faults;
    }

    /** The headers of the columns that are not read. */
    public List<String> ignored() {
        return IntStream.range(0, header.names().size())
                .filter(position -> !used.contains(position))
                .mapToObj(header.names()::get)
                .filter(name -> !name.isEmpty())
                .toList();
    }

    public String tooManyCells() {
        return "it has more cells than the header. Put a value that holds \""
                + header.grid().separator() + "\" in quotes";
    }

    /** -1 for a column that the file does not have. */
    public int position(C column) {
        return positions.getOrDefault(column, -1);
    }

    int headerCells() {
        return header.names().size();
    }

    private boolean isHeader(Cells cells) {
        return positions.values().stream()
                .allMatch(position ->
                        cells.at(position).equalsIgnoreCase(header.names().get(position)));
    }
}
