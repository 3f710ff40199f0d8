package io.seckill.server.report;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SheetTest {
    private static String row(String typed, boolean forExcel) throws IOException {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        Sheet sheet = new Sheet(out, forExcel, "id,name,quantity");
        sheet.plain("o_1").text(typed).plain(2).endRow();
        sheet.flush();
        return out.toString(UTF_8).split("\r\n", 2)[1];
    }

    @Test
    void aNameWithAnotherSeparatorIsQuotedAndChangedOnlyWhereAFormulaWouldStart() throws IOException {
        assertThat(row("Mug; blue", true)).isEqualTo("o_1,\"Mug; blue\",2\r\n");
        assertThat(row("Mug;+2*3;blue", true)).isEqualTo("o_1,\"Mug;'+2*3;blue\",2\r\n");
        assertThat(row("Mug;+2*3;blue", false)).isEqualTo("o_1,\"Mug;+2*3;blue\",2\r\n");
    }

    @ParameterizedTest
    @ValueSource(strings = {"Mug;+2*3;blue", "Mug\t=1+1", "Mug|@A1", "Mug; -2", "Mug;\"=1+1", "Mug\n=1+1", "=1;=2;;＝3"})
    void noCellIsAFormulaWhicheverSeparatorSplitsTheRow(String typed) throws IOException {
        String row = row(typed, true);

        for (char separator : ",;\t|".toCharArray()) {
            // As Excel reads: a quote counts only at the start of a cell, and text may follow the closing one.
            CSVFormat format = CSVFormat.EXCEL.builder().setDelimiter(separator).get();
            assertThat(CSVParser.parse(row, format).getRecords())
                    .flatMap(cells -> cells.toList())
                    .noneMatch(cell -> cell.matches("(?s)\\s*[=+@＝-].*"));
        }
        assertThat(CSVParser.parse(row(typed, false), CSVFormat.RFC4180)
                        .getRecords()
                        .getFirst())
                .containsExactly("o_1", typed, "2");
    }
}
