package io.seckill.server.sale;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import io.seckill.model.ErrorCode;
import io.seckill.model.Ids;
import io.seckill.model.Json;
import io.seckill.model.Page;
import io.seckill.model.sale.Audit;
import io.seckill.model.sale.Campaign;
import io.seckill.model.sale.CampaignEdit;
import io.seckill.model.sale.NewCampaign;
import io.seckill.model.sale.NewSale;
import io.seckill.model.sale.Sale;
import io.seckill.model.sale.SaleAction;
import io.seckill.model.sale.SaleCopy;
import io.seckill.model.sale.SaleState;
import io.seckill.model.sale.StockChange;
import io.seckill.server.ledger.GateRow;
import io.seckill.server.ledger.Ledger;
import io.seckill.server.platform.Clock;
import io.seckill.server.platform.Database;
import io.seckill.server.platform.Refusal;
import io.seckill.server.platform.Sql;
import io.seckill.server.stock.Auditor;
import io.seckill.server.web.Call;
import io.seckill.server.web.Route;
import io.seckill.server.web.Routes;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.LongFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** What merchants do with sales and campaigns. Their answers are read afresh from the ledger. */
public final class SaleAdminRoutes {
    private static final int CAMPAIGN_BODY_BYTES = 256 * 1024;
    private static final ErrorCode[] CHANGE_REFUSALS = {
        ErrorCode.NOT_FOUND, ErrorCode.WRONG_STATE, ErrorCode.ENDED, ErrorCode.NOT_ENOUGH_STOCK
    };
    private static final String CURRENT = "s.phase IN ('draft', 'live', 'closing', 'drawing', 'waitlist') AND ";

    private final Database database;
    private final Clock clock;
    private final Planner planner;
    private final Edits edits;
    private final Controls controls;
    private final Endings endings;
    private final Campaigns campaigns;
    private final Auditor auditor;

    public SaleAdminRoutes(
            Database database, Clock clock, Ledger ledger, Controls controls, Endings endings, Auditor auditor) {
        this.endings = endings;
        this.database = database;
        this.clock = clock;
        this.controls = controls;
        this.auditor = auditor;
        planner = new Planner(ledger, controls);
        edits = new Edits(ledger, controls);
        campaigns = new Campaigns(ledger, controls);
    }

    public void addTo(Routes routes) {
        addPlanning(routes);
        addCampaigns(routes);
        routes.add(new Counts(database, clock).route());
        for (SaleAction action : SaleAction.values()) {
            routes.add(onSale(post("sales", action, summary(action)), (call, id) -> act(action, List.of(id))));
            routes.add(onCampaign(
                    post(
                            "campaigns",
                            action,
                            "For each sale that it fits: " + summary(action).toLowerCase(Locale.ROOT)),
                    (call, id) -> act(action, fitting(action, campaign(id)))));
        }
        routes.add(Route.post(
                        "/api/admin/sales/{id}/stock", "Add or remove stock, never below what is queued, held and paid")
                .body(StockChange.class)
                .answers(200, Sale.class)
                .refuses(CHANGE_REFUSALS)
                .creating(this::changeStock));
        routes.add(Route.get("/api/admin/sales/{id}/audit", "Count the sale's books afresh")
                .answers(200, Audit.class)
                .blocking(call -> auditor.audit(call.id(Ids.SALE))));
    }

    private void addPlanning(Routes routes) {
        routes.add(Route.post("/api/admin/sales", "Schedule a sale, freezing its stock, or save a draft")
                .body(NewSale.class)
                .answers(201, Sale.class)
                .refuses(ErrorCode.NOT_ENOUGH_STOCK)
                .creating((call, id) -> sale(once(
                        "sales",
                        id,
                        () -> planner.create(id, Terms.withDrawDefaults(call.body(NewSale.class), given(call)))))));
        routes.add(Route.get("/api/admin/sales", "Sales and drafts, newest first")
                .query(
                        "current",
                        boolean.class,
                        "Only the sales that can still change: drafts, and those not yet closed")
                .answersPage(Sale.class)
                .blocking(call -> Page.of(
                        sales(
                                (call.query("current", Boolean.class).orElse(false) ? CURRENT : "")
                                        + "s.id < ? AND s.rehearsal_shoppers = 0 ORDER BY s.id DESC LIMIT ?",
                                call.cursor(Ids.SALE, Long.MAX_VALUE),
                                call.pageSize() + 1),
                        call.pageSize(),
                        Sale::id)));
        routes.add(Route.get("/api/admin/sales/{id}", "A sale or a draft")
                .answers(200, Sale.class)
                .blocking(call -> sale(call.id(Ids.SALE))));
        routes.add(onSale(
                Route.patch(
                                "/api/admin/sales/{id}",
                                "Edit a sale; after its start, only the price, the end, the captcha, the payment window and the access. Sizes share their times, zone, captcha and access")
                        .body(NewSale.class),
                (call, id) -> edits.edit(
                        id,
                        present ->
                                Terms.keepingCurrency(present, call.bodyOver(present, NewSale.class), given(call)))));
        routes.add(Route.delete("/api/admin/sales/{id}", "Delete a draft")
                .refuses(ErrorCode.WRONG_STATE)
                .blockingEmpty(call -> planner.deleteDraft(call.id(Ids.SALE))));
        routes.add(Route.post("/api/admin/sales/{id}/copy", "Copy a sale as a draft")
                .body(SaleCopy.class)
                .answers(201, Sale.class)
                .creating((call, id) ->
                        sale(once("sales", id, () -> planner.copy(call.id(Ids.SALE), id, call.body(SaleCopy.class))))));
    }

    private void addCampaigns(Routes routes) {
        routes.add(Route.post("/api/admin/campaigns", "Create a campaign of time slots or of sizes")
                .body(NewCampaign.class, CAMPAIGN_BODY_BYTES)
                .answers(201, Campaign.class)
                .refuses(ErrorCode.NOT_ENOUGH_STOCK)
                .creating((call, id) -> campaign(once("gates", id, () -> campaigns.create(id, newCampaign(call))))));
        routes.add(Route.post(
                        "/api/admin/campaigns/{id}/copy",
                        "Copy a campaign as drafts; the start is that of its first sale")
                .body(SaleCopy.class)
                .answers(201, Campaign.class)
                .refuses(ErrorCode.NOT_FOUND)
                .creating((call, id) -> campaign(once(
                        "gates", id, () -> campaigns.copy(call.id(Ids.CAMPAIGN), id, call.body(SaleCopy.class))))));
        routes.add(Route.get("/api/admin/campaigns", "Campaigns, newest first")
                .answersPage(Campaign.class)
                .blocking(call -> Page.of(
                        campaigns(
                                "id < ? ORDER BY id DESC LIMIT ?",
                                call.cursor(Ids.CAMPAIGN, Long.MAX_VALUE),
                                call.pageSize() + 1),
                        call.pageSize(),
                        Campaign::id)));
        routes.add(Route.get("/api/admin/campaigns/{id}", "A campaign with its sales and drafts")
                .answers(200, Campaign.class)
                .blocking(call -> campaign(call.id(Ids.CAMPAIGN))));
        routes.add(onCampaign(
                Route.patch("/api/admin/campaigns/{id}", "Rename a campaign or change its limits")
                        .body(CampaignEdit.class),
                (call, id) -> campaigns.edit(id, present -> call.bodyOver(present, CampaignEdit.class))));
    }

    /** Ending a sale again closes its waitlist, while the other actions only set a state. */
    private static Route post(String things, SaleAction action, String summary) {
        Route route = Route.post("/api/admin/" + things + "/{id}/" + Json.name(action), summary);
        return action == SaleAction.END ? route : route.resumable();
    }

    /** An attempt that was cut off may have stored the row already. */
    private long once(String table, long id, Runnable creation) {
        if (database.ids("SELECT id FROM " + table + " WHERE id = ?", id).isEmpty()) {
            creation.run();
        }
        return id;
    }

    private Sale changeStock(Call call, long operationId) {
        StockChange change = call.body(StockChange.class);
        controls.changeStock(
                call.id(Ids.SALE),
                new StockChange(change.delta(), requireNonNullElse(change.operationId(), Long.toString(operationId))));
        return sale(call.id(Ids.SALE));
    }

    private static NewCampaign newCampaign(Call call) {
        NewCampaign campaign = call.body(NewCampaign.class);
        JsonNode given = given(call).path("sales");
        List<NewSale> sales = IntStream.range(0, campaign.sales().size())
                .mapToObj(i -> Terms.withDrawDefaults(campaign.sales().get(i), given.path(i)))
                .toList();
        return new NewCampaign(campaign.name(), campaign.kind(), campaign.slotLimit(), campaign.campaignLimit(), sales);
    }

    private static JsonNode given(Call call) {
        return Json.read(call.rawBody(), Json.MAPPER.constructType(JsonNode.class));
    }

    private static String summary(SaleAction action) {
        return switch (action) {
            case SCHEDULE -> "Schedule a draft, freezing its stock";
            case PRELOAD -> "Load the gate now; one that is loaded is left as it is";
            case PAUSE -> "Stop new purchases; held orders can still be paid";
            case RESUME -> "Take purchases again";
            case END ->
                "End the sale, returning what is unsold to the product; a draw is closed and drawn, and a second call closes its waitlist";
        };
    }

    private void act(SaleAction action, List<Long> saleIds) {
        switch (action) {
            case SCHEDULE -> planner.schedule(saleIds);
            case PRELOAD -> controls.preload(saleIds);
            case PAUSE, RESUME -> controls.setPaused(saleIds, action == SaleAction.PAUSE);
            case END -> saleIds.forEach(endings::endEarly);
        }
    }

    private static List<Long> fitting(SaleAction action, Campaign campaign) {
        List<Long> saleIds = campaign.sales().stream()
                .filter(sale -> (sale.state() != SaleState.ENDED || action == SaleAction.END)
                        && (sale.state() == SaleState.DRAFT) == (action == SaleAction.SCHEDULE))
                .map(sale -> Ids.SALE.parse(sale.id()))
                .toList();
        if (saleIds.isEmpty()) {
            throw new Refusal(ErrorCode.WRONG_STATE, "The campaign has no sale to " + Json.name(action));
        }
        return saleIds;
    }

    private Route onSale(Route route, BiConsumer<Call, Long> change) {
        return changing(route.answers(200, Sale.class), Ids.SALE, change, this::sale);
    }

    private Route onCampaign(Route route, BiConsumer<Call, Long> change) {
        return changing(route.answers(200, Campaign.class), Ids.CAMPAIGN, change, this::campaign);
    }

    private static Route changing(Route route, Ids kind, BiConsumer<Call, Long> change, LongFunction<Object> answer) {
        return route.refuses(CHANGE_REFUSALS).blocking(call -> {
            change.accept(call, call.id(kind));
            return answer.apply(call.id(kind));
        });
    }

    private Sale sale(long id) {
        return database.call(sql -> Listing.load(sql, id)).show(clock.millis());
    }

    private List<Sale> sales(String condition, Object... arguments) {
        return database.call(sql -> Listing.where(sql, "s.phase <> 'deleted' AND " + condition, arguments)).stream()
                .map(listing -> listing.show(clock.millis()))
                .toList();
    }

    private Campaign campaign(long id) {
        return campaigns("id = ?", id).stream().findFirst().orElseThrow(() -> Refusal.notFound("campaign"));
    }

    private List<Campaign> campaigns(String condition, Object... arguments) {
        List<GateRow> gates = database.call(sql -> sql.list(
                "SELECT * FROM gates WHERE campaign_kind IS NOT NULL AND " + condition, GateRow::read, arguments));
        if (gates.isEmpty()) {
            return List.of();
        }
        Map<String, List<Sale>> sales = sales("s.gate_id IN "
                        + Sql.in(gates.stream().map(GateRow::id).toList()) + " ORDER BY s.starts_at, s.id")
                .stream()
                .collect(Collectors.groupingBy(sale -> requireNonNull(sale.campaignId())));
        return gates.stream()
                .map(gate -> Campaigns.show(gate, sales.getOrDefault(Ids.CAMPAIGN.format(gate.id()), List.of())))
                .toList();
    }
}
