package io.seckill.sim.admin;

import static java.util.Objects.requireNonNull;

import io.seckill.model.ErrorCode;
import io.seckill.model.client.AdminClient;
import io.seckill.model.client.ApiException;
import io.seckill.model.sale.NewRehearsal;
import io.seckill.model.sale.Rehearsal;
import io.seckill.model.sale.Sale;
import java.io.UncheckedIOException;
import java.net.URI;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;

/** A server that we are signed in to. Closing it deletes the rehearsals that were opened through it. */
public final class Target implements AutoCloseable {
    private static final Duration CLEARANCE = Duration.ofMinutes(10);
    private static final Duration RETRY_PAUSE = Duration.ofMillis(500);
    private static final int ATTEMPTS = 20;

    private final Address address;
    private final boolean despiteRealSales;
    private final Consumer<String> warnings;
    private final List<Rehearsal> rehearsals = new ArrayList<>();
    private volatile AdminClient admin;
    private volatile boolean tokensAreSupplied;

    public Target(Address address, boolean despiteRealSales, Consumer<String> warnings) {
        this.address = address;
        this.despiteRealSales = despiteRealSales;
        this.warnings = warnings;
        admin = address.signIn();
    }

    public URI server() {
        return address.server();
    }

    public String token() {
        return requireNonNull(admin.accessToken());
    }

    /** From now on a refused token is waited out, since {@link #useToken} will bring its successor. */
    public void expectTokens() {
        tokensAreSupplied = true;
    }

    public void useToken(String token) {
        admin = AdminClient.withToken(server(), token);
    }

    /** Makes an admin call, and repeats it while a server under load turns it away. */
    public <T> T call(Function<AdminClient, T> request) {
        for (int attempt = 1; ; attempt++) {
            try {
                return request.apply(admin);
            } catch (ApiException refused) {
                if (attempt == ATTEMPTS || !passes(refused.problem().code())) {
                    throw refused;
                }
                // Deaf to a stop, since the call may be the one that cleans up.
                new Stop().pause(RETRY_PAUSE);
            }
        }
    }

    private boolean passes(ErrorCode code) {
        return code == ErrorCode.RATE_LIMITED
                || code == ErrorCode.OVERLOADED
                || (code == ErrorCode.UNAUTHENTICATED && tokensAreSupplied);
    }

    public Rehearsal open(NewRehearsal terms) {
        keepClearOfRealSales();
        Rehearsal rehearsal = call(client -> client.rehearsals().create(terms));
        rehearsals.add(rehearsal);
        return rehearsal;
    }

    /** Refuses while a real sale is open or minutes away, unless told not to mind. */
    public void keepClearOfRealSales() {
        if (despiteRealSales) {
            return;
        }
        Instant soon = call(client -> client.live().status()).at().plus(CLEARANCE);
        for (Sale sale : call(client -> AdminClient.all(client.sales()::list))) {
            String state = switch (sale.state()) {
                case DRAFT, ENDED -> null;
                case SCHEDULED -> sale.startsAt().isBefore(soon) ? "opens at " + sale.startsAt() : null;
                case OPEN, SOLD_OUT, PAUSED, DRAWING -> "is under way";
            };
            if (state != null && !sale.demo()) {
                throw new SimulationException("The sale " + sale.id() + " (" + sale.name() + ") " + state
                        + ", and a simulation would slow its shoppers. Wait until it ends, or add --force.");
            }
        }
    }

    /** Deleting keeps MySQL busy for a while, which is why no rehearsal is deleted before the last has been measured. */
    @Override
    public void close() {
        try {
            for (Rehearsal rehearsal : rehearsals) {
                delete(rehearsal);
            }
            if (address.opensSession()) {
                admin.signOut();
            }
        } catch (ApiException | UncheckedIOException e) {
            warnings.accept("Could not clean up (" + e.getMessage()
                    + "). The server deletes a forgotten rehearsal by itself after half a day.");
        }
    }

    private void delete(Rehearsal rehearsal) {
        try {
            call(client -> {
                client.rehearsals().delete(rehearsal.id());
                return rehearsal;
            });
        } catch (ApiException refused) {
            if (refused.problem().code() != ErrorCode.NOT_FOUND) {
                throw refused;
            }
        }
    }
}
