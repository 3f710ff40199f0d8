package io.seckill.server.spreadsheet;

import static java.util.Objects.requireNonNullElse;

import io.seckill.server.platform.Refusal;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Iterator;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.dhatim.fastexcel.reader.Cell;
import org.dhatim.fastexcel.reader.ReadableWorkbook;
import org.dhatim.fastexcel.reader.ReadingOptions;
import org.dhatim.fastexcel.reader.Row;
import org.dhatim.fastexcel.reader.SheetVisibility;

/** One sheet of an {@code .xlsx} file. */
record WorkbookGrid(org.dhatim.fastexcel.reader.Sheet sheet) implements Grid {
    private static final int MAX_SHEETS_SEARCHED = 20;
    private static final int SIGNATURE_BYTES = 8;

    static boolean isWorkbook(byte[] bytes) {
        return bytes.length >= SIGNATURE_BYTES
                && (ReadableWorkbook.isOOXMLZipHeader(bytes) || ReadableWorkbook.isOLE2Header(bytes));
    }

    /** The workbook is in memory, and holds nothing that needs closing. */
    static List<Grid> visibleSheets(byte[] bytes) {
        if (ReadableWorkbook.isOLE2Header(bytes)) {
            throw Faults.single(1, null, "it is an old .xls workbook, or has a password. Save it as .xlsx without one");
        }
        try {
            boolean styled = WorkbookLimits.check(bytes).stream().anyMatch(part -> part.endsWith("styles.xml"));
            return new ReadableWorkbook(new ByteArrayInputStream(bytes), new ReadingOptions(styled, true))
                    .getSheets()
                    .filter(sheet -> sheet.getVisibility() == SheetVisibility.VISIBLE)
                    .limit(MAX_SHEETS_SEARCHED)
                    .<Grid>map(WorkbookGrid::new)
                    .toList();
        } catch (Refusal e) {
            throw e;
        } catch (IOException | javax.xml.stream.XMLStreamException | RuntimeException e) {
            throw Faults.single(1, null, "it is damaged, or is no .xlsx workbook. Save it as .xlsx or CSV");
        }
    }

    @Override
    public List<Cells> top() {
        List<Cells> rows = new ArrayList<>();
        read(MAX_HEADER_ROW, rows::add, new Faults());
        return rows;
    }

    @Override
    public void forEach(Consumer<Cells> reader, Faults faults) {
        read(Integer.MAX_VALUE, reader, faults);
    }

    @Override
    public String separator() {
        return "";
    }

    private void read(int maxRows, Consumer<Cells> reader, Faults faults) {
        int number = 0;
        try (Stream<Row> rows = sheet.openStream()) {
            for (Iterator<Row> each = rows.limit(maxRows).iterator(); each.hasNext(); ) {
                Row row = each.next();
                number = Math.max(number + 1, row.getRowNum());
                reader.accept(cells(number, row));
            }
        } catch (Refusal e) {
            throw e;
        } catch (IOException | RuntimeException e) {
            // The library meets damage with several kinds of unchecked exception.
            faults.add(number + 1, null, "the workbook is damaged from here on. Save it again");
        }
    }

    private static Cells cells(int number, Row row) {
        List<String> texts = new ArrayList<>(row.getCellCount());
        BitSet numbers = new BitSet();
        for (Cell cell : row) {
            if (cell != null && cell.getValue() instanceof BigDecimal value) {
                String format = requireNonNullElse(cell.getDataFormatString(), "");
                numbers.set(texts.size());
                texts.add(
                        ShownNumber.isDate(format) && Math.abs(value.doubleValue()) < ShownNumber.LAST_DAY
                                ? cell.asDate().toLocalDate().toString()
                                : ShownNumber.text(value.doubleValue(), format));
            } else {
                texts.add(cell == null ? "" : cell.getText());
            }
        }
        return new Cells(number, texts, numbers::get);
    }
}
