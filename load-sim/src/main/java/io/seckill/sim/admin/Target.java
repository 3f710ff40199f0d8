package io.seckill.sim.admin;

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
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A server that we are signed in to. Closing it deletes the rehearsals that were opened through it. */
public final class Target implements AutoCloseable {
    private static final Duration CLEARANCE = Duration.ofMinutes(10);
    private static final Duration RETRY_PAUSE = Duration.ofMillis(500);
    private static final int ATTEMPTS = 20;
    private static final Duration TOKEN_AGE = Duration.ofMinutes(1);

    private record Issued(AdminClient by, String token, long atNanos) {}

    private final Address address;
    private final boolean despiteRealSales;
    private final Consumer<String> warnings;
    private final List<Rehearsal> rehearsals = new ArrayList<>();
    private volatile AdminClient admin;
    private volatile boolean tokensAreSupplied;
    private @Nullable Issued issued;

    public Target(Address address, boolean despiteRealSales, Consumer<String> warnings) {
        this.address = address;
        this.despiteRealSales = despiteRealSales;
        this.warnings = warnings;
        admin = address.signIn();
    }

    public URI server() {
        return address.server();
    }

    /** For the generators' own calls. Each new one costs a renewal of the session, so the same serves for a while. */
    public synchronized String token() {
        if (issued == null || !issued.by.equals(admin) || System.nanoTime() - issued.atNanos > TOKEN_AGE.toNanos()) {
            issued = call(client -> new Issued(client, client.accessToken(), System.nanoTime()));
        }
        return issued.token;
    }

    /** From now on a refused token is waited out, since {@link #useToken} will bring its successor. */
    public void expectTokens() {
        tokensAreSupplied = true;
    }

    public void useToken(String token) {
        admin = AdminClient.withToken(server(), token);
    }

    /** Makes an admin call that is harmless to repeat, and repeats it while a server under load cannot answer it. */
    public <T> T call(Function<AdminClient, T> request) {
        return repeat(request, code -> turnedAway(code) || code == ErrorCode.UNAVAILABLE);
    }

    private <T> T repeat(Function<AdminClient, T> request, Predicate<ErrorCode> passes) {
        for (int attempt = 1; ; attempt++) {
            try {
                return request.apply(admin);
            } catch (ApiException refused) {
                if (attempt == ATTEMPTS || !passes.test(refused.problem().code())) {
                    throw refused;
                }
                // Deaf to a stop, since the call may be the one that cleans up.
                new Stop().pause(RETRY_PAUSE);
            }
        }
    }

    private boolean turnedAway(ErrorCode code) {
        return code == ErrorCode.RATE_LIMITED
                || code == ErrorCode.OVERLOADED
                || (code == ErrorCode.UNAUTHENTICATED && tokensAreSupplied);
    }

    public Rehearsal open(NewRehearsal terms) {
        keepClearOfRealSales();
        // Not after an unknown outcome, which may have made one already.
        Rehearsal rehearsal = repeat(client -> client.rehearsals().create(terms), this::turnedAway);
        rehearsals.add(rehearsal);
        return rehearsal;
    }

    /** Refuses while a real sale is open or minutes away, unless told not to mind. */
    public void keepClearOfRealSales() {
        if (despiteRealSales) {
            return;
        }
        Instant soon = call(client -> client.live().status()).at().plus(CLEARANCE);
        for (Sale sale : call(client -> AdminClient.all(client.sales()::current))) {
            String state = switch (sale.state()) {
                case DRAFT, ENDED -> null;
                case SCHEDULED -> sale.startsAt().isBefore(soon) ? "opens at " + sale.startsAt() : null;
                default -> "is under way";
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
