package io.seckill.model.client;

import io.seckill.model.Json;
import io.seckill.model.Page;
import io.seckill.model.draw.Draw;
import io.seckill.model.draw.LineStatus;
import io.seckill.model.draw.OutsideValue;
import io.seckill.model.sale.AccessSummary;
import io.seckill.model.sale.Audit;
import io.seckill.model.sale.Campaign;
import io.seckill.model.sale.CampaignEdit;
import io.seckill.model.sale.GuestList;
import io.seckill.model.sale.NewCampaign;
import io.seckill.model.sale.NewSale;
import io.seckill.model.sale.Preflight;
import io.seckill.model.sale.Sale;
import io.seckill.model.sale.SaleAction;
import io.seckill.model.sale.SaleCopy;
import io.seckill.model.sale.SaleCorrection;
import io.seckill.model.sale.SaleCount;
import io.seckill.model.sale.StockChange;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Sales and campaigns. */
public final class SalesApi {
    /** The most that the server gives, since every caller reads to the end. */
    private static final int PAGE_SIZE = 1000;

    private final Transport transport;

    SalesApi(Transport transport) {
        this.transport = transport;
    }

    /** Newest first, without rehearsals. */
    public Page<Sale> list(@Nullable String cursor) {
        return transport.page(Transport.query("/sales", "limit", PAGE_SIZE, "cursor", cursor), Sale.class);
    }

    /** Only the sales that can still change: drafts, and those not yet closed. */
    public Page<Sale> current(@Nullable String cursor) {
        return transport.page(
                Transport.query("/sales", "current", true, "limit", PAGE_SIZE, "cursor", cursor), Sale.class);
    }

    public Sale get(String id) {
        return transport.get(sale(id), Sale.class);
    }

    public Sale create(NewSale terms) {
        return transport.send("POST", "/sales", terms, Sale.class);
    }

    public Sale edit(String id, NewSale terms) {
        return transport.send("PATCH", sale(id), terms, Sale.class);
    }

    public Sale correct(String id, SaleCorrection correction) {
        return transport.send("PATCH", sale(id), correction, Sale.class);
    }

    public AccessSummary access(String id) {
        return transport.get(sale(id) + "/access", AccessSummary.class);
    }

    public GuestList guests(String id) {
        return transport.get(sale(id) + "/guests", GuestList.class);
    }

    public AccessSummary setGuests(String id, GuestList guests) {
        return transport.send("PUT", sale(id) + "/guests", guests, AccessSummary.class);
    }

    public void deleteDraft(String id) {
        transport.send("DELETE", sale(id), null);
    }

    public Sale copy(String id, SaleCopy when) {
        return transport.send("POST", sale(id) + "/copy", when, Sale.class);
    }

    public Sale act(String id, SaleAction action) {
        return act(sale(id), action, Sale.class);
    }

    public Sale changeStock(String id, StockChange change) {
        return transport.send("POST", sale(id) + "/stock", change, Sale.class);
    }

    /** Of the sale, or of every sale of its campaign. */
    public List<SaleCount> counts(String id) {
        return transport.page(sale(id) + "/counts", SaleCount.class).items();
    }

    /** With no crowd named, the server assumes one. */
    public Preflight preflight(String id, @Nullable Integer expectedShoppers) {
        return transport.get(Transport.query(sale(id) + "/preflight", "expect", expectedShoppers), Preflight.class);
    }

    public Preflight preflight(String id) {
        return preflight(id, null);
    }

    public Audit audit(String id) {
        return transport.get(sale(id) + "/audit", Audit.class);
    }

    public Draw draw(String id) {
        return transport.get(sale(id) + "/draw", Draw.class);
    }

    /** Only before the start; it is also how a rehearsal's fair start is begun early. */
    public Sale moveStart(String id, Instant startsAt) {
        return transport.send("PATCH", sale(id), Map.of("startsAt", startsAt), Sale.class);
    }

    public LineStatus line(String id) {
        return transport.get(sale(id) + "/line", LineStatus.class);
    }

    public Draw giveOutsideValue(String id, String value) {
        return transport.send("POST", sale(id) + "/draw", new OutsideValue(value), Draw.class);
    }

    public Page<Campaign> campaigns(@Nullable String cursor) {
        return transport.page(Transport.query("/campaigns", "limit", PAGE_SIZE, "cursor", cursor), Campaign.class);
    }

    public Campaign campaign(String id) {
        return transport.get(campaignPath(id), Campaign.class);
    }

    public Campaign createCampaign(NewCampaign campaign) {
        return transport.send("POST", "/campaigns", campaign, Campaign.class);
    }

    public Campaign copyCampaign(String id, SaleCopy when) {
        return transport.send("POST", campaignPath(id) + "/copy", when, Campaign.class);
    }

    public Campaign editCampaign(String id, CampaignEdit edit) {
        return transport.send("PATCH", campaignPath(id), edit, Campaign.class);
    }

    /** Acts on each of the campaign's sales that the action fits. */
    public Campaign actOnCampaign(String id, SaleAction action) {
        return act(campaignPath(id), action, Campaign.class);
    }

    private <T> T act(String path, SaleAction action, Class<T> answer) {
        // A second pause must pause even if the first did, since someone may have resumed. A second end does more.
        if (action != SaleAction.END) {
            transport.forgetFailure();
        }
        return transport.send("POST", path + "/" + Json.name(action), null, answer);
    }

    private static String sale(String id) {
        return "/sales/" + Transport.segment(id);
    }

    private static String campaignPath(String id) {
        return "/campaigns/" + Transport.segment(id);
    }
}
