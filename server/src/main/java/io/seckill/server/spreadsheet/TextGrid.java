package io.seckill.server.spreadsheet;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;
import org.apache.commons.io.ByteOrderMark;

/** A CSV file, read with one separator. */
record TextGrid(CharBuffer text, String separator) implements Grid {
    private static final int SEARCHED_CHARACTERS = 256 * 1024;

    /** Windows writes its own larger charsets under these names, and browsers read them so. */
    private static final Map<String, String> AS_WINDOWS_WRITES = Map.of(
            "US-ASCII", "windows-1252",
            "ISO-8859-1", "windows-1252",
            "ISO-8859-9", "windows-1254",
            "TIS-620", "x-windows-874",
            "GB2312", "x-mswin-936",
            "GBK", "x-mswin-936",
            "Big5", "x-windows-950",
            "Shift_JIS", "windows-31j",
            "EUC-KR", "x-windows-949");

    static List<Grid> underEachSeparator(byte[] bytes, Charset named) {
        CharBuffer text = decode(bytes, charset(bytes, named), named);
        return Stream.of(",", ";", "\t", "|")
                .<Grid>map(separator -> new TextGrid(text, separator))
                .toList();
    }

    /** A byte order mark outranks the name. */
    private static Charset charset(byte[] bytes, Charset named) {
        return Charset.forName(Stream.of(ByteOrderMark.UTF_8, ByteOrderMark.UTF_16LE, ByteOrderMark.UTF_16BE)
                .filter(mark -> Arrays.equals(mark.getBytes(), Arrays.copyOf(bytes, mark.length())))
                .map(ByteOrderMark::getCharsetName)
                .findFirst()
                .orElse(AS_WINDOWS_WRITES.getOrDefault(named.name(), named.name())));
    }

    private static CharBuffer decode(byte[] bytes, Charset charset, Charset named) {
        ByteBuffer input = ByteBuffer.wrap(bytes);
        try {
            CharBuffer text = charset.newDecoder().decode(input);
            return text.length() > 0 && text.get(0) == '\uFEFF' ? text.position(1) : text;
        } catch (java.nio.charset.CharacterCodingException e) {
            throw Faults.single(
                    lastRow(new String(bytes, 0, input.position(), charset)),
                    null,
                    "it has bytes that are not " + named.name() + ". Save the file as \"CSV UTF-8\" or .xlsx,"
                            + " or name its charset, such as GBK, Shift_JIS or windows-1252");
        }
    }

    /** For a fault that is found before the cells are. */
    private static int lastRow(String text) {
        int row = 1;
        boolean quoted = false;
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            quoted ^= c == '"';
            if (!quoted && (c == '\r' || (c == '\n' && (i == 0 || text.charAt(i - 1) != '\r')))) {
                row++;
            }
        }
        return row;
    }

    @Override
    public List<Cells> top() {
        List<Cells> rows = new ArrayList<>();
        // Under the wrong separator quotes seem misplaced, which is no fault of the file's.
        new TextGrid(text.subSequence(0, Math.min(text.length(), SEARCHED_CHARACTERS)), separator)
                .read(MAX_HEADER_ROW, rows::add, new Faults());
        return rows;
    }

    @Override
    public void forEach(Consumer<Cells> reader, Faults faults) {
        read(Integer.MAX_VALUE, reader, faults);
    }

    private void read(int maxRows, Consumer<Cells> reader, Faults faults) {
        RowReader input = new RowReader(text);
        int number = 0;
        // Empty lines are kept, so that a record's number is its row in a spreadsheet.
        CSVFormat format = CSVFormat.DEFAULT
                .builder()
                .setDelimiter(separator)
                .setIgnoreEmptyLines(false)
                .setIgnoreSurroundingSpaces(true)
                .get();
        try (CSVParser records = format.parse(input)) {
            for (CSVRecord record : records) {
                input.rowEnded();
                number++;
                if (record.size() > Cells.MAX_CELLS) {
                    faults.add(number, null, "it has over " + Cells.MAX_CELLS + " cells");
                    return;
                }
                reader.accept(new Cells(number, Arrays.asList(record.values()), _ -> false));
                if (number == maxRows) {
                    return;
                }
            }
        } catch (IOException | UncheckedIOException e) {
            faults.add(
                    number + 1,
                    null,
                    input.rowIsTooLong()
                            ? "it has over " + Cells.MAX_CHARACTERS
                                    + " characters: too many cells, or a quoted cell that is not closed"
                            : "a quoted cell is not closed, or has text after its closing quote. Double each quote inside a cell");
        }
    }
}
