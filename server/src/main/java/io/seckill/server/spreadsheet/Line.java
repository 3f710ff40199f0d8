package io.seckill.server.spreadsheet;

import static java.util.Objects.requireNonNullElse;

import io.seckill.server.platform.Refusal;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** One row of a {@link Sheet}. */
public final class Line<C extends Enum<C> & Column> {
    private static final Pattern ROUNDED_BY_SPREADSHEET = Pattern.compile("\\d([.,]\\d+)?[Ee]\\+\\d+");
    private static final Pattern FORMULA_ERROR = Pattern.compile("#(N/A|REF!|VALUE!|NAME\\?|DIV/0!|NUM!|NULL!|#{3,})");

    /** How exports keep a spreadsheet from taking a code for a number. */
    private static final Pattern KEPT_AS_TEXT = Pattern.compile("=\"([^\"]*)\"|'(\\d[^']*)");

    private final Sheet<C> sheet;
    private final Cells cells;

    Line(Sheet<C> sheet, Cells cells) {
        this.sheet = sheet;
        this.cells = cells;
    }

    /** As a spreadsheet numbers it. */
    public int number() {
        return cells.number();
    }

    /** Trimmed, and empty where the row or the file has none. */
    public String cell(C column) {
        return cell(sheet.position(column));
    }

    public String cell(int position) {
        return cells.at(position);
    }

    /** Whether a workbook stores the cell as a number, so that a point in it marks the decimals. */
    public boolean isNumber(C column) {
        return sheet.has(column) && cells.isNumber().test(sheet.position(column));
    }

    /** Whether it goes on past the header's last cell, if only with empty ones. */
    public boolean isLongerThanHeader() {
        return cells.texts().size() > sheet.headerCells();
    }

    /** The cell, unless a formula has failed in it. */
    public String text(C column) {
        String cell = cell(column);
        if (cell.startsWith("#") && FORMULA_ERROR.matcher(cell).matches()) {
            throw Refusal.badField(
                    Imports.name(column), Texts.quote(cell) + " is the error of a spreadsheet's formula");
        }
        return cell;
    }

    /** An identifier, unless a spreadsheet has damaged it. */
    public String code(C column) {
        String cell = text(column);
        Matcher kept = KEPT_AS_TEXT.matcher(cell);
        String code = kept.matches() ? requireNonNullElse(kept.group(1), kept.group(2)) : cell;
        if (ROUNDED_BY_SPREADSHEET.matcher(code).matches()) {
            throw Refusal.badField(
                    Imports.name(column),
                    Texts.quote(code) + " is a long number that a spreadsheet has rounded. Format the column as text");
        }
        return code;
    }

    /** Null if the reading throws a {@link Refusal}, which becomes a fault of this row. */
    public <T> @Nullable T read(Supplier<T> reading) {
        try {
            return reading.get();
        } catch (Refusal e) {
            sheet.faults().add(number(), e.problem());
            return null;
        }
    }
}
