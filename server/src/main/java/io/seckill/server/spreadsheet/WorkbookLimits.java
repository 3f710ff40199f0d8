package io.seckill.server.spreadsheet;

import static java.util.Objects.requireNonNullElse;

import io.seckill.model.ErrorCode;
import io.seckill.model.Problem;
import io.seckill.server.platform.Refusal;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipFile;
import org.apache.commons.compress.utils.SeekableInMemoryByteChannel;
import org.apache.commons.io.input.BoundedInputStream;
import org.jspecify.annotations.Nullable;

/** A small workbook can unpack into more than the heap holds, and the library that reads it sets no limit. */
final class WorkbookLimits {
    private static final long MAX_UNPACKED_BYTES = 192L << 20;

    /** Of a part that is held whole, as the table of texts is. */
    private static final long MAX_HELD_BYTES = 32L << 20;

    /** Rows times the widest row, for each of which the library makes room. */
    private static final long MAX_AREA = 200_000_000;

    private WorkbookLimits() {}

    /** Gives the names of the workbook's parts. */
    static List<String> check(byte[] workbook) throws IOException, XMLStreamException {
        List<String> names = new ArrayList<>();
        long left = MAX_UNPACKED_BYTES;
        try (ZipFile zip = ZipFile.builder()
                .setSeekableByteChannel(new SeekableInMemoryByteChannel(workbook))
                .get()) {
            for (ZipArchiveEntry part : Collections.list(zip.getEntries())) {
                names.add(part.getName());
                boolean isSheet = part.getName().matches("(?i).*worksheets/[^/]*\\.xml");
                long limit = isSheet ? left : Math.min(left, MAX_HELD_BYTES);
                // The size that a part declares may be false.
                try (BoundedInputStream content = BoundedInputStream.builder()
                        .setInputStream(zip.getInputStream(part))
                        .setMaxCount(limit + 1)
                        .get()) {
                    content.transferTo(OutputStream.nullOutputStream());
                    if (content.getCount() > limit) {
                        throw tooLarge();
                    }
                    left -= content.getCount();
                }
                if (isSheet) {
                    checkRows(zip.getInputStream(part));
                }
            }
        }
        return names;
    }

    private static void checkRows(InputStream sheet) throws XMLStreamException {
        XMLInputFactory factory = XMLInputFactory.newFactory();
        factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
        XMLStreamReader xml = factory.createXMLStreamReader(sheet);
        int rows = 0;
        int cells = 0;
        long widest = 0;
        long characters = 0;
        while (xml.hasNext()) {
            xml.next();
            if (xml.hasText()) {
                characters += xml.getTextLength();
            } else if (xml.isStartElement() && xml.getLocalName().equals("row")) {
                rows++;
                cells = 0;
                characters = 0;
            } else if (xml.isStartElement() && xml.getLocalName().equals("c")) {
                widest = Math.max(widest, Math.max(++cells, column(xml.getAttributeValue(null, "r"))));
            }
            if (widest > Cells.MAX_CELLS || characters > Cells.MAX_CHARACTERS) {
                throw Faults.single(
                        rows,
                        null,
                        "it has over " + Cells.MAX_CELLS + " cells or " + Cells.MAX_CHARACTERS + " characters");
            }
            if (rows * widest > MAX_AREA) {
                throw tooLarge();
            }
        }
    }

    /** 28 for {@code AB7}. */
    private static long column(@Nullable String address) {
        return requireNonNullElse(address, "")
                .chars()
                .filter(Character::isLetter)
                .limit(8)
                .asLongStream()
                .reduce(0, (column, letter) -> column * 26 + (letter & 0x1F));
    }

    private static Refusal tooLarge() {
        return new Refusal(
                Problem.of(
                        ErrorCode.TOO_LARGE,
                        "The workbook is too large once unpacked; save it as CSV, or import it in parts",
                        "body"),
                1);
    }
}
