package io.seckill.server.spreadsheet;

import java.io.CharArrayReader;
import java.io.IOException;
import java.nio.CharBuffer;

/**
 * Hands a text to the parser, and stops within a row that is too long. The parser holds a row's cells at once, and
 * millions of them would fill the heap; only it can tell which line ends are quoted, so it says where rows end.
 */
final class RowReader extends CharArrayReader {
    private int rowStart;

    RowReader(CharBuffer text) {
        super(text.array(), text.arrayOffset() + text.position(), text.remaining());
        rowStart = pos;
    }

    void rowEnded() {
        rowStart = pos;
    }

    /** To within what the parser reads ahead. */
    boolean rowIsTooLong() {
        return pos - rowStart > Cells.MAX_CHARACTERS;
    }

    @Override
    public int read(char[] into, int offset, int length) throws IOException {
        if (rowIsTooLong()) {
            throw new IOException("The row is too long");
        }
        return super.read(into, offset, length);
    }
}
