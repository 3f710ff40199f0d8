package io.seckill.server.spreadsheet;

import java.util.List;
import java.util.function.Consumer;

/** One way to see a file as rows: a sheet of a workbook, or a text under one separator. */
interface Grid {
    int MAX_HEADER_ROW = 100;

    /** The rows in which the header may be, as far as they can be read. */
    List<Cells> top();

    /** Stops at the first row that cannot be read, which becomes a fault. */
    void forEach(Consumer<Cells> reader, Faults faults);

    /** Empty for a workbook. */
    String separator();
}
