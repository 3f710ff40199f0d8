package io.seckill.console.live;

import static io.seckill.console.text.Messages.tr;

import io.seckill.console.form.Field;
import io.seckill.console.form.Form;
import io.seckill.console.session.SaleBook;
import io.seckill.console.session.SaleGroup;
import io.seckill.console.session.Workspace;
import io.seckill.console.text.Formats;
import io.seckill.model.client.SalesApi;
import io.seckill.model.sale.Allocation;
import io.seckill.model.sale.Sale;
import io.seckill.model.sale.SaleAction;
import io.seckill.model.sale.SaleCount;
import io.seckill.model.sale.SaleState;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What staff can do to a running sale. Each command first says what it will cause, from counts that it has just read. */
public final class SaleCommands {
    /** Some sales that a command can apply to: a campaign's by its id, or else one. */
    private record Scope(String name, @Nullable String campaignId, List<SaleCount> counts) {
        long sum(Predicate<Sale> these, ToLongFunction<SaleCount> figure) {
            return counts.stream()
                    .filter(count -> these.test(count.sale()))
                    .mapToLong(figure)
                    .sum();
        }

        boolean has(Predicate<Sale> these) {
            return sum(these, _ -> 1) > 0;
        }
    }

    private static final Predicate<Sale> FAIR_START = sale -> sale.allocation() == Allocation.FAIR_START;

    private final Workspace workspace;
    private final SaleGroup group;
    private final List<SaleCount> campaign;
    private final List<SaleCount> own;
    private final Map<String, Long> lobbies;
    private final Runnable done;

    private SaleCommands(
            Workspace workspace, SaleGroup group, List<SaleCount> counts, Map<String, Long> lobbies, Runnable done) {
        this.lobbies = lobbies;
        this.workspace = workspace;
        this.group = group;
        this.done = done;
        campaign = counts.stream()
                .filter(count -> count.sale().state() != SaleState.DRAFT)
                .toList();
        own = campaign.stream()
                .filter(count -> group.isArticle() || count.sale().id().equals(group.id()))
                .toList();
    }

    public static void give(Workspace workspace, SaleGroup group, Consumer<SaleCommands> command, Runnable done) {
        workspace.perform(
                () -> {
                    SalesApi api = workspace.client().sales();
                    List<SaleCount> counts = api.counts(group.lead().id());
                    return new SaleCommands(workspace, group, counts, lobbies(api, counts), done);
                },
                command);
    }

    /** Blocks. How many have entered each fair start's lobby, by sale. */
    private static Map<String, Long> lobbies(SalesApi api, List<SaleCount> counts) {
        Map<String, Long> lobbies = new HashMap<>();
        for (SaleCount count : counts) {
            Sale sale = count.sale();
            if (FAIR_START.test(sale) && sale.state() != SaleState.DRAFT && !lobbies.containsKey(sale.id())) {
                api.line(sale.id())
                        .sizes()
                        .forEach(
                                size -> lobbies.put(size.saleId(), size.counts().lobby()));
            }
        }
        return lobbies;
    }

    void pause() {
        ask(
                workspace.form(tr("Pause %s?", group.title())),
                SaleAction.PAUSE,
                tr("Pause"),
                scope -> scope.has(FAIR_START)
                        ? tr(
                                "Nobody can enter the lobby or join the line, and no turns are given, until you resume. Everyone keeps their place, and the lobby is still drawn at the start. Open turns can be claimed and paid, and their time runs on.")
                        : tr(
                                "Nobody can buy until you resume. Held orders can still be paid, and the sale still ends on time."));
    }

    void resume() {
        ask(workspace.form(tr("Resume %s?", group.title())), SaleAction.RESUME, tr("Resume"), this::resumeEffect);
    }

    private String resumeEffect(Scope scope) {
        String free = Formats.count(scope.sum(sale -> sale.state() == SaleState.PAUSED, SaleCount::available));
        if (!scope.has(FAIR_START)) {
            return tr("Shoppers can buy the remaining %s units again at once.", free);
        }
        return scope.has(
                        sale -> SaleBook.hasStarted(sale, workspace.connection().now()))
                ? tr("The line moves again, and the %s free units go to those at its front.", free)
                : tr("Shoppers can enter the lobby again while it is open.");
    }

    public void end() {
        ask(workspace.form(tr("End %s?", group.title())).dangerous(), SaleAction.END, tr("End"), this::endEffect);
    }

    private String endEffect(Scope scope) {
        Instant now = workspace.connection().now();
        Predicate<Sale> drawn = sale -> sale.allocation() == Allocation.DRAW
                && sale.state() != SaleState.ENDED
                && SaleBook.hasStarted(sale, now);
        long toDraw = scope.sum(drawn, SaleCount::available);
        Predicate<Sale> toCome = sale -> !SaleBook.hasStarted(sale, now);
        long inLobby =
                scope.sum(toCome, count -> lobbies.getOrDefault(count.sale().id(), 0L));
        long inLine = scope.sum(FAIR_START.and(toCome.negate()), SaleCount::waiting);
        long waiting = scope.sum(drawn.or(FAIR_START).negate(), SaleCount::waiting);
        long held = scope.sum(_ -> true, SaleCount::held);
        List<String> sentences = new ArrayList<>();
        if (scope.has(toCome)) {
            sentences.add(tr("What has not started is cancelled."));
        }
        if (scope.has(drawn)) {
            sentences.add(tr(
                    "Entries close now and the winners are drawn for %s units. The draw's waitlist stays open.",
                    Formats.count(toDraw)));
        }
        if (scope.has(drawn.negate())) {
            sentences.add(tr(
                    "Nobody can buy any more, and the %s unsold units go back to the product.",
                    Formats.count(scope.sum(drawn.negate(), SaleCount::available))));
        }
        if (inLobby > 0) {
            sentences.add(tr(
                    "The lobby closes with no draw, and the %s shoppers in it get nothing.", Formats.count(inLobby)));
        }
        if (inLine > 0) {
            sentences.add(tr("The line closes, and the %s shoppers in it get nothing.", Formats.count(inLine)));
        }
        if (waiting > 0) {
            sentences.add(tr("The waitlist closes, and the %s shoppers on it get nothing.", Formats.count(waiting)));
        }
        if (held > 0) {
            sentences.add(
                    scope.has(FAIR_START)
                            ? tr("The %s held units can still be claimed and paid for.", Formats.count(held))
                            : tr("The %s held units can still be paid for.", Formats.count(held)));
        }
        sentences.add(tr("This cannot be undone."));
        return String.join(" ", sentences);
    }

    Restock restock() {
        return new Restock(workspace, group.title(), own, done);
    }

    void giveOutsideValue() {
        Form form = workspace
                .form(tr("Enter the outside value"))
                .describe(tr(
                        "The draw was announced to use: %s. The winners follow from what you type, and it cannot be changed.",
                        String.valueOf(group.lead().outsideSource())))
                .dangerous();
        Field<String> value = form.text("outsideValue", tr("Outside value"), "", 200);
        workspace.show(form.step(
                tr("Draw the winners"),
                () -> own.stream()
                        .map(SaleCount::sale)
                        .filter(sale -> sale.state() == SaleState.DRAWING
                                && Objects.equals(
                                        sale.outsideSource(), group.lead().outsideSource()))
                        .forEach(sale -> api().giveOutsideValue(sale.id(), value.value())),
                done));
    }

    private void ask(Form form, SaleAction action, String verb, Function<Scope, String> effect) {
        List<Scope> scopes = scopes();
        Field<Scope> scope = form.choice("scope", tr("Applies to"), scopes, scopes.getFirst(), Scope::name)
                .shownWhen(() -> scopes.size() > 1);
        form.onChange(() -> form.describe(effect.apply(scope.valueOr(scopes.getFirst()))));
        workspace.show(form.step(verb, () -> act(scope.valueOr(scopes.getFirst()), action), done));
    }

    private void act(Scope scope, SaleAction action) {
        if (scope.campaignId() != null) {
            api().actOnCampaign(scope.campaignId(), action);
        } else {
            api().act(scope.counts().getFirst().sale().id(), action);
        }
    }

    /** The first is what the screen shows. */
    private List<Scope> scopes() {
        String campaignId = group.lead().campaignId();
        if (group.isArticle()) {
            return Stream.concat(
                            Stream.of(new Scope(tr("All sizes"), campaignId, own)),
                            own.stream()
                                    .map(size -> new Scope(
                                            tr(
                                                    "Only %s",
                                                    String.valueOf(size.sale().option())),
                                            null,
                                            List.of(size))))
                    .toList();
        }
        Scope alone = new Scope(tr("This sale"), null, own);
        return campaignId == null
                ? List.of(alone)
                : List.of(alone, new Scope(tr("All %s sales of its campaign", campaign.size()), campaignId, campaign));
    }

    private SalesApi api() {
        return workspace.client().sales();
    }
}
