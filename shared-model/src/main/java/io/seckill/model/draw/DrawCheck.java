package io.seckill.model.draw;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import io.seckill.model.Json;
import io.seckill.model.Page;
import java.io.IOException;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;

/** Recomputes a draw from what its server publishes, trusting none of the server's own conclusions. */
public final class DrawCheck {
    private static final int MAX_FAULTS = 10;
    private static final int ATTEMPTS = 10;

    /** No faults means that the published result is the one that the published data give. */
    public record Report(Draw draw, int winners, List<String> faults) {}

    private record Published(List<DrawEntry> entries) implements Ranking.Entries {
        @Override
        public int size() {
            return entries.size();
        }

        @Override
        public String id(int index) {
            return entries.get(index).entryId();
        }

        @Override
        public int quantity(int index) {
            return entries.get(index).quantity();
        }
    }

    private final HttpClient http = HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .connectTimeout(Duration.ofSeconds(10))
            .build();

    /** Throws if the data cannot be had, or the draw is not over. */
    public Report check(URI sale) throws IOException, InterruptedException {
        String base = sale.toString().replaceAll("/+$", "");
        Draw draw = Json.read(new String(get(base + "/draw"), UTF_8), Draw.class);
        if (!draw.drawn()) {
            throw new IOException("The sale has not been drawn yet. Its seed's hash is " + draw.seedHash());
        }
        List<DrawEntry> entries = new ArrayList<>();
        String cursor = null;
        do {
            Page<DrawEntry> page = Json.read(
                    get(base + "/draw/entries" + (cursor == null ? "" : "?cursor=" + URLEncoder.encode(cursor, UTF_8))),
                    Json.pageOf(DrawEntry.class));
            entries.addAll(page.items());
            cursor = page.items().isEmpty() || entries.size() > Draw.MAX_ENTRIES ? null : page.next();
        } while (cursor != null);
        return compare(draw, entries);
    }

    public static Report compare(Draw draw, List<DrawEntry> entries) {
        List<String> faults = new ArrayList<>();
        Published list = new Published(entries);
        String seed = requireNonNullElse(draw.seed(), "");
        if (!Ranking.hash(seed).equals(draw.seedHash())) {
            faults.add("The seed is not the one whose hash was published");
        }
        if (!Ranking.listHash(list).equals(draw.listHash()) || !Objects.equals(draw.entries(), entries.size())) {
            faults.add("The entries are not the list whose hash was published");
        }
        Comparator<String> listOrder = Comparator.comparingInt(String::length).thenComparing(Comparator.naturalOrder());
        if (IntStream.range(1, list.size()).anyMatch(i -> listOrder.compare(list.id(i - 1), list.id(i)) >= 0)) {
            faults.add("The entries are out of order, or one is listed twice");
        }
        if ((draw.outsideSource() == null) != (draw.outsideValue() == null)) {
            faults.add("An outside value was used without being named beforehand, or named and not used");
        }
        Ranking.Result result = Ranking.draw(list, seed, draw.outsideValue(), requireNonNullElse(draw.units(), 0));
        for (int rank = 1; rank <= entries.size() && faults.size() < MAX_FAULTS; rank++) {
            int index = result.order()[rank - 1];
            DrawEntry entry = entries.get(index);
            if (!Objects.equals(entry.rank(), rank)
                    || entry.won() != result.winners().get(index)) {
                faults.add(entry.entryId() + " should have rank " + rank
                        + (result.winners().get(index) ? " and win" : " and not win") + ", but has rank " + entry.rank()
                        + (entry.won() ? " and won" : " and did not win"));
            }
        }
        return new Report(draw, result.winners().cardinality(), faults);
    }

    private byte[] get(String url) throws IOException, InterruptedException {
        for (int attempt = 1; ; attempt++) {
            HttpResponse<byte[]> response = http.send(
                    HttpRequest.newBuilder(URI.create(url))
                            .timeout(Duration.ofSeconds(60))
                            .build(),
                    HttpResponse.BodyHandlers.ofByteArray());
            if (response.statusCode() == 200) {
                return response.body();
            }
            if ((response.statusCode() != 429 && response.statusCode() != 503) || attempt == ATTEMPTS) {
                throw new IOException(url + " answered " + response.statusCode()
                        + (response.statusCode() == 404 ? ": there is no draw at that address" : ""));
            }
            Thread.sleep(1000);
        }
    }
}
