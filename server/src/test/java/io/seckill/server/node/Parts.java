package io.seckill.server.node;

import io.seckill.server.auth.AuthVerticle;
import io.seckill.server.ledger.Ledger;
import io.seckill.server.path.Paths;
import io.seckill.server.platform.Clock;
import io.seckill.server.platform.Database;
import io.seckill.server.platform.Desk;
import io.seckill.server.platform.Revisions;
import io.seckill.server.platform.Settings;
import io.seckill.server.platform.Troubles;
import io.seckill.server.sale.Offers;
import io.seckill.server.stock.GateKeeper;
import io.seckill.server.stock.Gates;
import io.seckill.server.stock.StockVerticle;
import io.seckill.server.token.Tokens;
import io.seckill.server.web.Door;
import io.seckill.server.web.Listeners;
import io.seckill.server.web.Routes;
import io.vertx.core.Vertx;

/** A test's look into a running node. */
public record Parts(Node node) {
    public Vertx vertx() {
        return node.services.vertx;
    }

    public Settings settings() {
        return node.services.settings;
    }

    public Clock clock() {
        return node.services.clock;
    }

    public Routes routes() {
        return node.services.routes;
    }

    public Database database() {
        return node.services.database;
    }

    public Revisions revisions() {
        return node.services.revisions;
    }

    public StockVerticle stock() {
        return node.stock.stock;
    }

    public Gates gates() {
        return node.stock.stock.gates();
    }

    public GateKeeper keeper() {
        return node.stock.keeper;
    }

    public Ledger ledger() {
        return node.stock.ledger;
    }

    public Offers offers() {
        return node.stock.offers;
    }

    public AuthVerticle auth() {
        return node.auth;
    }

    public Tokens tokens() {
        return node.auth.tokens();
    }

    public Paths paths() {
        return node.paths.paths();
    }

    public Door door() {
        return node.door;
    }

    public Troubles troubles() {
        return node.services.troubles;
    }

    public Desk desk() {
        return node.services.office;
    }

    public Listeners listenOnLoopback() {
        return node.listenOnLoopback();
    }
}
