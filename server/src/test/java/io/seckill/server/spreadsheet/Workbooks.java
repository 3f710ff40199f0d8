package io.seckill.server.spreadsheet;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/** Writes the least that is an {@code .xlsx} file. */
public final class Workbooks {
    private static final String TYPES = "application/vnd.openxmlformats-officedocument.spreadsheetml.";

    private Workbooks() {}

    /** A cell is text, or a number as {@code #stored} or {@code #stored@format}. */
    public static byte[] of(List<List<String>> rows) {
        List<String> formats = new ArrayList<>(List.of("General"));
        StringBuilder data = new StringBuilder();
        for (int row = 0; row < rows.size(); row++) {
            data.append("<row r='").append(row + 1).append("'>");
            for (String cell : rows.get(row)) {
                String[] number = (cell + "@General").split("@", -1);
                formats.add(number[1]);
                data.append(
                        cell.startsWith("#")
                                ? "<c s='" + (formats.size() - 1) + "'><v>" + number[0].substring(1) + "</v></c>"
                                : "<c t='inlineStr'><is><t>" + cell + "</t></is></c>");
            }
            data.append("</row>");
        }
        return withSheetData(data.toString(), formats);
    }

    public static byte[] withSheetData(String data, List<String> formats) {
        StringBuilder codes = new StringBuilder();
        StringBuilder styles = new StringBuilder();
        for (int i = 0; i < formats.size(); i++) {
            codes.append("<numFmt numFmtId='%d' formatCode='%s'/>".formatted(200 + i, formats.get(i)));
            styles.append("<xf numFmtId='%d'/>".formatted(200 + i));
        }
        return zip(Map.of(
                "[Content_Types].xml",
                        "<Types><Override PartName='/xl/styles.xml' ContentType='" + TYPES + "styles+xml'/></Types>",
                "xl/workbook.xml",
                        "<workbook xmlns:r='http://schemas.openxmlformats.org/officeDocument/2006/relationships'><sheets><sheet name='A' sheetId='1' r:id='r1'/></sheets></workbook>",
                "xl/_rels/workbook.xml.rels",
                        "<Relationships><Relationship Id='r1' Target='worksheets/sheet1.xml'/></Relationships>",
                "xl/styles.xml",
                        "<styleSheet><numFmts>" + codes + "</numFmts><cellXfs>" + styles + "</cellXfs></styleSheet>",
                "xl/worksheets/sheet1.xml", "<worksheet><sheetData>" + data + "</sheetData></worksheet>"));
    }

    public static byte[] zip(Map<String, String> parts) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ZipOutputStream zip = new ZipOutputStream(bytes)) {
            for (Map.Entry<String, String> part : parts.entrySet()) {
                zip.putNextEntry(new ZipEntry(part.getKey()));
                zip.write(part.getValue().getBytes(UTF_8));
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return bytes.toByteArray();
    }
}
