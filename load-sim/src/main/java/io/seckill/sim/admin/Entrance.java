package io.seckill.sim.admin;

import io.seckill.model.sale.NewRehearsal;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.Optional;

/**
 * Where the crowd comes in: where real shoppers do, if that is over HTTPS, and otherwise at the server's own address.
 *
 * @param remark what a reader should know of that choice
 */
public record Entrance(URI shop, Optional<String> remark) {
    private static final Duration PATIENCE = Duration.ofSeconds(5);
    /** Another node learns of a sale within a fifth of a second. */
    private static final Duration RETRY_PAUSE = Duration.ofMillis(250);

    private static final int ATTEMPTS = 4;

    public static Entrance direct(Target target) {
        return new Entrance(target.server(), Optional.empty());
    }

    public static Entrance find(Target target, Stop stop) {
        String stated = target.call(admin -> admin.shop().place()).publicUrl();
        URI shop = stated == null ? target.server() : URI.create(stated);
        if (!"https".equalsIgnoreCase(shop.getScheme()) || shop.equals(target.server())) {
            return direct(target);
        }
        // A restored copy of a shop has the original's URL, and the original must get no crowd.
        String saleId = target.open(NewRehearsal.of(1, 1)).saleId();
        return fault(URI.create(shop + "/api/sales/" + saleId), stop)
                .map(fault -> new Entrance(
                        target.server(),
                        Optional.of("Real shoppers come to " + shop + ", but " + fault + ". The crowd went to "
                                + target.server() + " instead, so it may have had an easier way.")))
                .orElse(new Entrance(
                        shop,
                        Optional.of("The crowd went to the shop's public address, " + shop
                                + ". The CPU of a proxy there is not counted.")));
    }

    private static Optional<String> fault(URI rehearsal, Stop stop) {
        HttpRequest request =
                HttpRequest.newBuilder(rehearsal).timeout(PATIENCE).build();
        try (HttpClient client = HttpClient.newHttpClient()) {
            for (int attempt = 1; ; attempt++) {
                HttpResponse<Void> answer = client.send(request, HttpResponse.BodyHandlers.discarding());
                // A catch-all page answers 200 too.
                if (answer.statusCode() == 200
                        && answer.headers()
                                .firstValue("Content-Type")
                                .orElse("")
                                .contains("json")) {
                    return Optional.empty();
                } else if (attempt == ATTEMPTS) {
                    return Optional.of("it does not show this server's sales (status " + answer.statusCode() + ")");
                }
                stop.pause(RETRY_PAUSE);
            }
        } catch (IOException e) {
            return Optional.of("it cannot be reached from here (" + e.getClass().getSimpleName() + ")");
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
            throw new Stop.Requested();
        }
    }
}
