package io.seckill.server.rehearsal;

import static java.nio.charset.StandardCharsets.US_ASCII;

import io.seckill.model.Ids;
import io.seckill.model.Page;
import io.seckill.model.sale.NewRehearsal;
import io.seckill.model.sale.Rehearsal;
import io.seckill.model.sale.RehearsalTally;
import io.seckill.server.ledger.SaleRow;
import io.seckill.server.path.Paths;
import io.seckill.server.sale.Listing;
import io.seckill.server.token.Tokens;
import io.seckill.server.web.Access;
import io.seckill.server.web.Call;
import io.seckill.server.web.Caller;
import io.seckill.server.web.Route;
import io.seckill.server.web.Routes;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;

public record RehearsalRoutes(Rehearsals rehearsals, Tokens tokens, Paths paths) {
    private static final int WINNERS_PER_READ = 10_000;

    public void addTo(Routes routes) {
        routes.add(Route.post("/api/admin/rehearsals", "Open a hidden sale with generated shoppers")
                .body(NewRehearsal.class)
                .answers(201, Rehearsal.class)
                .blocking(call -> rehearsals.create(call.body(NewRehearsal.class))));
        routes.add(Route.get("/api/admin/rehearsals", "Rehearsals, newest first")
                .answersPage(Rehearsal.class)
                .blocking(call -> Page.of(
                        rehearsals.list(call.cursor(Ids.REHEARSAL, Long.MAX_VALUE), call.pageSize() + 1),
                        call.pageSize(),
                        Rehearsal::id)));
        routes.add(Route.get("/api/admin/rehearsals/{id}/shoppers.csv", "A token and a path for each of its shoppers")
                .access(Access.MERCHANT)
                .download("text/csv", this::writeShoppers));
        routes.add(Route.get(
                        "/api/admin/rehearsals/{id}/tally", "How many of its orders are stored, and when the last was")
                .answers(200, RehearsalTally.class)
                .blocking(call -> rehearsals.tally(call.id(Ids.REHEARSAL))));
        routes.add(Route.get("/api/admin/rehearsals/{id}/winners.csv", "Who holds its units, by row in shoppers.csv")
                .download("text/csv", this::writeWinners));
        routes.add(Route.delete("/api/admin/rehearsals/{id}", "Delete a rehearsal with its orders")
                .blockingEmpty(call -> rehearsals.delete(call.id(Ids.REHEARSAL))));
    }

    private void writeWinners(Call call, OutputStream out) throws IOException {
        long saleId = rehearsals.load(call.id(Ids.REHEARSAL)).row().id();
        out.write("shopper,quantity\n".getBytes(US_ASCII));
        long last = Long.MIN_VALUE;
        List<Rehearsals.Winner> page;
        do {
            page = rehearsals.winners(saleId, last, WINNERS_PER_READ);
            for (Rehearsals.Winner winner : page) {
                out.write((winner.shopper() + "," + winner.quantity() + "\n").getBytes(US_ASCII));
                last = winner.serial();
            }
        } while (page.size() == WINNERS_PER_READ);
    }

    private void writeShoppers(Call call, OutputStream out) throws IOException {
        Listing listing = rehearsals.load(call.id(Ids.REHEARSAL));
        SaleRow sale = listing.row();
        out.write("token,path\n".getBytes(US_ASCII));
        for (long number = 1; number <= sale.rehearsalShoppers(); number++) {
            String token =
                    tokens.issue(new Caller.Shopper(number, 0, sale.id()), sale.endsAt() + Paths.LIFETIME.toMillis());
            out.write((token + "," + paths.issue(listing, number) + "\n").getBytes(US_ASCII));
        }
    }
}
