package io.seckill.sim.bench;

import io.seckill.model.client.AdminClient;
import io.seckill.model.sale.Audit;
import io.seckill.model.sale.NewRehearsal;
import io.seckill.model.sale.Rehearsal;
import io.seckill.sim.harness.HarnessFailure;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.stream.Stream;

/** Creates a rig's rehearsals, hands out their shoppers, and audits them in the end. */
final class Rehearsals {
    private static final int DRAIN_LIMIT_SECONDS = 120;
    private static final int POLL_MILLIS = 200;

    private final AdminClient admin;
    private final Path folder;
    private final List<String> saleIds = new ArrayList<>();
    private int addressesUsed;

    Rehearsals(AdminClient admin, Path folder) {
        this.admin = admin;
        this.folder = folder;
    }

    /** The shoppers of a new rehearsal, which must be few enough to hold in memory. */
    List<Shopper> shoppers(NewRehearsal terms) throws IOException {
        try (Cast cast = new Cast(terms, 1)) {
            List<Shopper> shoppers = new ArrayList<>();
            cast.inTurn(Function.identity()).forEachRemaining(shoppers::add);
            return shoppers;
        }
    }

    /** One request from each shopper of a new rehearsal. */
    Requests requests(NewRehearsal terms, Function<Shopper, String> request) throws IOException {
        return requests(terms, 1, 1, request).getFirst();
    }

    /** One request from each shopper of several new rehearsals, going from sale to sale, in equal parts. */
    List<Requests> requests(NewRehearsal terms, int sales, int parts, Function<Shopper, String> request)
            throws IOException {
        try (Cast cast = new Cast(terms, sales)) {
            Iterator<String> all = cast.inTurn(request);
            List<Requests> files = new ArrayList<>();
            while (files.size() < parts) {
                files.add(Requests.write(
                        Files.createTempFile(folder, "requests", ""),
                        cast.sales,
                        Stream.generate(all::next)
                                .limit((long) terms.shoppers() * sales / parts)
                                .iterator()));
            }
            return files;
        }
    }

    /** For a real sale. */
    void alsoAudit(String saleId) {
        saleIds.add(saleId);
    }

    /** Waits until nothing is queued, and returns the number of sales. Throws if the books of one are off. */
    int audit() throws InterruptedException {
        long deadline = System.nanoTime() + TimeUnit.SECONDS.toNanos(DRAIN_LIMIT_SECONDS);
        for (String saleId : saleIds) {
            Audit audit = admin.sales().audit(saleId);
            while (audit.queued() > 0 && System.nanoTime() - deadline < 0) {
                Thread.sleep(POLL_MILLIS);
                audit = admin.sales().audit(saleId);
            }
            if (!audit.balanced() || audit.queued() > 0) {
                throw new HarnessFailure("The books of " + saleId + " are off: " + audit);
            }
        }
        return saleIds.size();
    }

    /** The shoppers of some new rehearsals, read from files because there may be millions. */
    private final class Cast implements AutoCloseable {
        private final List<String> sales = new ArrayList<>();
        private final List<BufferedReader> readers = new ArrayList<>();

        Cast(NewRehearsal terms, int count) throws IOException {
            for (NewRehearsal each : Collections.nCopies(count, terms)) {
                Rehearsal rehearsal = admin.rehearsals().create(each);
                Path file = folder.resolve(rehearsal.id() + ".csv");
                try (InputStream csv = admin.rehearsals().shoppers(rehearsal.id())) {
                    Files.copy(csv, file);
                }
                sales.add(rehearsal.saleId());
                saleIds.add(rehearsal.saleId());
                readers.add(Files.newBufferedReader(file));
                Files.delete(file);
            }
        }

        <T> Iterator<T> inTurn(Function<Shopper, T> convert) {
            Deque<Iterator<Shopper>> turns = new ArrayDeque<>();
            for (int i = 0; i < sales.size(); i++) {
                String saleId = sales.get(i);
                turns.add(readers.get(i)
                        .lines()
                        .skip(1)
                        .map(row -> row.split(",", -1))
                        .map(row -> new Shopper(saleId, row[0], row[1], Shopper.addressOf(++addressesUsed)))
                        .iterator());
            }
            return new Iterator<>() {
                @Override
                public boolean hasNext() {
                    return !turns.isEmpty();
                }

                @Override
                public T next() {
                    Iterator<Shopper> sale = turns.remove();
                    Shopper shopper = sale.next();
                    if (sale.hasNext()) {
                        turns.add(sale);
                    }
                    return convert.apply(shopper);
                }
            };
        }

        @Override
        public void close() throws IOException {
            for (BufferedReader reader : readers) {
                reader.close();
            }
        }
    }
}
