package io.seckill.sim.bench;

import static java.nio.charset.StandardCharsets.US_ASCII;

import io.seckill.sim.harness.HarnessFailure;
import java.io.BufferedOutputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.List;

/** A file of ready-made requests for wrk, each after its length in four digits, and the sales that they are for. */
record Requests(Path file, List<String> saleIds) implements AutoCloseable {
    private static final int MAX_REQUEST_BYTES = 9_999;

    static Requests write(Path file, List<String> saleIds, Iterator<String> requests) throws IOException {
        try (FileOutputStream disk = new FileOutputStream(file.toFile());
                OutputStream out = new BufferedOutputStream(disk, 1 << 20)) {
            while (requests.hasNext()) {
                String request = requests.next();
                if (request.length() > MAX_REQUEST_BYTES) {
                    throw new HarnessFailure("A request is longer than " + MAX_REQUEST_BYTES + " bytes.");
                }
                String length = Integer.toString(request.length());
                out.write(("0".repeat(4 - length.length()) + length + request).getBytes(US_ASCII));
            }
            out.flush();
            // Otherwise the system would write it out during the run, in the way of MySQL's and Redis's flushes.
            disk.getFD().sync();
        }
        return new Requests(file, saleIds);
    }

    @Override
    public void close() throws IOException {
        Files.deleteIfExists(file);
    }
}
