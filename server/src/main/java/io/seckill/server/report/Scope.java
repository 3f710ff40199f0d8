package io.seckill.server.report;

import io.seckill.model.Ids;
import io.seckill.server.ledger.GateRow;
import io.seckill.server.platform.Refusal;
import io.seckill.server.platform.Sql;
import io.seckill.server.sale.Listing;
import io.seckill.server.web.Call;
import io.seckill.server.web.Route;
import java.util.List;
import java.util.Optional;

/** The sales that a report is about, as a condition on {@code sales s}. */
record Scope(String condition, String name) {
    static final Scope ALL_REAL = new Scope("s.rehearsal_shoppers = 0", "all");

    static Scope sale(long id) {
        return new Scope("s.id = " + id, Ids.SALE.format(id));
    }

    static Scope campaign(long id) {
        return new Scope("s.gate_id = " + id, Ids.CAMPAIGN.format(id));
    }

    /** All the sales of all its sizes. */
    static Scope article(long id) {
        return new Scope(
                "s.product_id IN (SELECT id FROM products WHERE article_id = " + id + ")", Ids.ARTICLE.format(id));
    }

    /** The path's sale, campaign or article; 404 if there is none. */
    static Scope ofPath(Sql sql, Call call) {
        if (call.route().path().startsWith("/api/admin/sales/")) {
            return sale(Listing.load(sql, call.id(Ids.SALE)).row().id());
        }
        if (call.route().path().startsWith("/api/admin/articles/")) {
            long id = call.id(Ids.ARTICLE);
            return sql.first("SELECT 1 FROM products WHERE article_id = ? LIMIT 1", _ -> article(id), id)
                    .orElseThrow(() -> Refusal.notFound("article"));
        }
        return GateRow.find(sql, call.id(Ids.CAMPAIGN))
                .filter(gate -> gate.campaignKind() != null)
                .map(gate -> campaign(gate.id()))
                .orElseThrow(() -> Refusal.notFound("campaign"));
    }

    static Route declareQuery(Route route) {
        return route.query("saleId", String.class, "Only this sale, which may be a rehearsal")
                .query("campaignId", String.class, "Only this campaign's sales")
                .query("articleId", String.class, "Only this article's sales, in all its sizes");
    }

    static Scope ofQuery(Call call) {
        Optional<Scope> sale = id(call, "saleId", Ids.SALE).map(Scope::sale);
        Optional<Scope> campaign = id(call, "campaignId", Ids.CAMPAIGN).map(Scope::campaign);
        if (sale.isPresent() && campaign.isPresent()) {
            throw Refusal.badField("campaignId", "cannot be given together with saleId");
        }
        Optional<Scope> article = id(call, "articleId", Ids.ARTICLE).map(Scope::article);
        if (article.isPresent() && (sale.isPresent() || campaign.isPresent())) {
            throw Refusal.badField("articleId", "cannot be given together with saleId or campaignId");
        }
        return sale.or(() -> campaign).or(() -> article).orElse(ALL_REAL);
    }

    static Optional<Long> id(Call call, String name, Ids kind) {
        Optional<Long> id = text(call, name).map(kind::parse);
        if (id.equals(Optional.of(Ids.NONE))) {
            throw Refusal.badField(name, "must be an id such as " + kind.format(0x1f3a));
        }
        return id;
    }

    /** A search box that was left empty filters nothing. */
    static Optional<String> text(Call call, String name) {
        return Optional.ofNullable(call.query(name)).map(String::strip).filter(text -> !text.isEmpty());
    }

    /** Oldest first. */
    List<Listing> sales(Sql sql) {
        return where(sql, "TRUE ORDER BY s.id");
    }

    /** The further condition may go on to order and limit the sales. */
    List<Listing> where(Sql sql, String further) {
        return Listing.where(sql, condition + " AND s.phase <> 'deleted' AND " + further);
    }
}
