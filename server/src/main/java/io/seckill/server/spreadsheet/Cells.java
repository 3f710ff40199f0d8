package io.seckill.server.spreadsheet;

import java.util.List;
import java.util.function.IntPredicate;

/**
 * One row of a file.
 *
 * @param number as a spreadsheet numbers it
 * @param isNumber whether the cell at a position is stored as a number, which only a workbook can say
 */
record Cells(int number, List<String> texts, IntPredicate isNumber) {
    static final int MAX_CELLS = 16_384;
    static final int MAX_CHARACTERS = 1_000_000;

    /** Empty where the row is too short. */
    String at(int position) {
        return position >= 0 && position < texts.size() ? Texts.trim(texts.get(position)) : "";
    }

    boolean isEmptyFrom(int position) {
        for (int i = position; i < texts.size(); i++) {
            if (!at(i).isEmpty()) {
                return false;
            }
        }
        return true;
    }
}
