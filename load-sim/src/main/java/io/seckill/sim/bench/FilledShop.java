package io.seckill.sim.bench;

import io.seckill.model.Ids;
import io.seckill.model.Json;
import io.seckill.model.delivery.DeliveryDetails;
import io.seckill.model.delivery.PostalAddress;
import io.seckill.model.sale.NewCampaign;
import io.seckill.sim.harness.Sql;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Writes a shop's past straight into the ledger, with books that balance. For five million orders it has a million
 * shoppers, 1,000 open sales, one more with a million orders, and 100,000 of most other things; all scale together.
 */
final class FilledShop {
    static final int PRICE_MINOR = 1000;
    static final int ORDERS_PER_SALE = 4000;
    static final DeliveryDetails DETAILS = new DeliveryDetails(
            new PostalAddress("Recipient", "13800138000", "CN", null, "Shanghai", "1 Main Street", null, "200003"),
            null);

    private static final int SPARE_UNITS = 1000;
    private static final int ROWS_PER_STATEMENT = 200_000;
    private static final int ROWS_PER_DELETE = 5000;
    private static final int ORDERS_PER_TIMER = 500;
    private static final long FIRST_PHONE = 13_000_000_000L;

    /** {@code status} is SQL over an order's number {@code n}. Sales with consecutive ids share the orders evenly. */
    private record Sales(
            long firstId,
            int count,
            int orders,
            String status,
            @Nullable Integer windowSeconds) {
        String these(String column) {
            return column + " BETWEEN " + firstId + " AND " + (firstId + count - 1);
        }
    }

    final int shoppers;
    final int sales;

    /** How many there are of products, log entries, deliveries, a draw's entries and a series' seconds. */
    final int many;

    private final Sql sql;
    private final long nowMillis = System.currentTimeMillis();
    private final long laterMillis = nowMillis + Duration.ofDays(1).toMillis();
    private final long firstShopper = Ids.next();
    private long productId;

    FilledShop(Sql sql, int orders) {
        this.sql = sql;
        // Otherwise each INSERT ... SELECT would lock what it reads, in the node's way.
        sql.update("SET SESSION TRANSACTION ISOLATION LEVEL READ COMMITTED");
        // MySQL's default mode cannot tell that a function of the grouping column is the same throughout a group.
        sql.update("SET sql_mode = 'STRICT_ALL_TABLES'");
        shoppers = orders / 5;
        sales = (orders - shoppers) / ORDERS_PER_SALE;
        many = orders / 50;
    }

    /** Comes first. Every tenth shopper has an email address and a postal one, under one of 1,000 first names. */
    void addShoppers(long productOfAllSales) {
        productId = productOfAllSales;
        run("CREATE TABLE IF NOT EXISTS bench_numbers (n INT PRIMARY KEY)");
        run("INSERT IGNORE INTO bench_numbers VALUES (0)");
        for (long have = number("SELECT COUNT(*) FROM bench_numbers"); have < ROWS_PER_STATEMENT; have *= 2) {
            run("INSERT INTO bench_numbers SELECT n + ? FROM bench_numbers", have);
        }
        insert(
                shoppers,
                "shoppers (id, phone, email) SELECT ? + n, CONCAT('+86', ? + n), IF(n % 10 = 0, CONCAT(? + n, '@example.com'), NULL)",
                firstShopper,
                FIRST_PHONE + shoppers,
                FIRST_PHONE + shoppers);
        insert(
                shoppers / 10,
                "saved_details SELECT ? + n * 10, JSON_SET(?, '$.address.recipient', CONCAT('First', n % 1000, ' Last', n), '$.address.phone', CONCAT('0', ? + n * 10))",
                firstShopper,
                Json.text(DETAILS),
                FIRST_PHONE + shoppers);
    }

    String phone(int shopper) {
        return Long.toString(FIRST_PHONE + shoppers + shopper);
    }

    long shopperId(int shopper) {
        return firstShopper + shopper;
    }

    static String order(long saleId, int number) {
        return Ids.formatOrder(saleId, number + 1L);
    }

    /** The first tenth of them are one campaign, which has the id that is given back. Each has one order still held, and has shipped the paid ones. */
    long addOpenSales() {
        Sales open = new Sales(
                Ids.next(),
                sales,
                sales * ORDERS_PER_SALE,
                "IF(n % " + ORDERS_PER_SALE + " = 0, 'held', IF(n % 20 = 10, 'paid', 'expired'))",
                600);
        add(open);
        long campaignId = open.firstId - 1;
        run("INSERT INTO gates (id, campaign_kind, campaign_name) VALUES (?, 'slots', 'Bench')", campaignId);
        run(
                "UPDATE sales SET gate_id = ? WHERE id BETWEEN ? AND ?",
                campaignId,
                open.firstId,
                open.firstId + Math.min(sales / 10, NewCampaign.MAX_SALES) - 1);

        run(
                "INSERT INTO hold_timers (due_at, sale_id, first_serial, last_serial) SELECT ?, id, 1, ? FROM sales WHERE "
                        + open.these("id"),
                laterMillis,
                ORDERS_PER_TIMER);
        String paid = " FROM orders WHERE status = 'paid' AND " + open.these("sale_id");
        run("UPDATE orders SET tracking_number = CONCAT('T', sale_id, '-', serial) WHERE status = 'paid' AND "
                + open.these("sale_id"));
        run("INSERT INTO shipments SELECT sale_id, serial, created_at" + paid);
        run("INSERT INTO parcels SELECT sale_id, serial, tracking_number" + paid);
        open(open, "live");
        return campaignId;
    }

    /** The worst case for a search: with no payment window no timer says where its one hold is, and that is the last that a scan reaches. */
    long addBigSale() {
        Sales big = new Sales(
                Ids.next(),
                1,
                shoppers,
                "IF(n = " + (shoppers - 1) + ", 'held', IF(n % 5 = 0, 'paid', 'expired'))",
                null);
        add(big);
        return open(big, "live");
    }

    long addSaleOfHolds(int orders) {
        Sales held = new Sales(Ids.next(), 1, orders, "'held'", 600);
        add(held);
        return open(held, "live");
    }

    /** Its even orders are held and its odd ones paid. */
    long addSaleToSettle(int orders) {
        Sales mixed = new Sales(Ids.next(), 1, orders, "IF(n % 2 = 0, 'held', 'paid')", null);
        add(mixed);
        return open(mixed, "live");
    }

    /** Makes all of such a sale's holds due at once. */
    void lapse(long saleId, int orders) {
        run("UPDATE orders SET expires_at = ? WHERE sale_id = ?", nowMillis, saleId);
        insert(
                orders / ORDERS_PER_TIMER + 1,
                "hold_timers (due_at, sale_id, first_serial, last_serial) SELECT ?, ?, n * ? + 1, (n + 1) * ?",
                nowMillis,
                saleId,
                ORDERS_PER_TIMER,
                ORDERS_PER_TIMER);
    }

    /** It has closed, and waits for its outside value. */
    long addDraw() {
        Sales draw = new Sales(Ids.next(), 1, many, "'entered'", 86_400);
        add(draw);
        run(
                "UPDATE sales SET allocation = 'draw', outside_source = 'Bench', ends_at = ?, waitlist_ends_at = ? WHERE id = ?",
                nowMillis,
                laterMillis,
                draw.firstId);
        return open(draw, "drawing");
    }

    /** Repeats a second that the node has stored of the sale, going back in time. */
    void addSeries(long saleId) {
        byte[] tally = sql.list("SELECT tally FROM sale_requests WHERE sale_id = ?", row -> row.getBytes(1), saleId)
                .getFirst();
        long last = nowMillis / 1000 - 1;
        insert(many, "sale_requests SELECT ?, ? - n, 1, ?", saleId, last, tally);
        insert(many, "sale_levels SELECT ?, ? - n, n, 0, 0, 0, 0, 0", saleId, last);
    }

    /** The change log, the bans, and a webhook's failed deliveries, of which the first has the id that is given back. */
    long addLogs(long webhookId, long saleId) {
        insert(
                many,
                "change_log (id, made_at, actor_id, actor_name, route, summary, targets, details, status) SELECT ? + n, ?, 'm_1', 'bench', 'POST /api/admin/sales', 'Schedule a sale', CONCAT('s_', n), '{}', 201",
                Ids.next(),
                nowMillis);
        // Shoppers who do not exist.
        insert(
                many / 5,
                "bans SELECT ? + n, CONCAT('u_', LOWER(HEX(? + n))), NULL, 'bench', ?, NULL",
                Ids.next(),
                many,
                nowMillis);
        long firstId = Ids.next();
        insert(
                many,
                "webhook_deliveries (id, webhook_id, at, kind, sale, serial, state) SELECT ? + n, ?, ?, 'order_paid', ?, n * 5 + 6, 'failed'",
                firstId,
                webhookId,
                nowMillis,
                saleId);
        return firstId;
    }

    /** For the first shopper, who has an email address. */
    void addReminder(long saleId) {
        run("INSERT INTO reminders (sale_id, shopper_id) VALUES (?, ?)", saleId, firstShopper);
    }

    /** A restore that waits to be reopened, and payments with no order, of which the first has the id that is given back. */
    long addRestore() {
        long restoredMillis = System.currentTimeMillis();
        run("INSERT INTO restores VALUES (?, ?, NULL)", restoredMillis, restoredMillis);
        run("DELETE FROM restore_lists");
        long firstId = Ids.next();
        insert(
                many / 10,
                "restore_findings (id, provider, charge, refund, amount_minor, currency, state) SELECT ? + n, 'stripe', CONCAT('pi_', ? + n), '', ?, 'EUR', 'undecided'",
                firstId,
                firstId,
                PRICE_MINOR);
        return firstId;
    }

    /** What it will cost the ledger when the sale is a year old. No call makes the node prune sooner. */
    void pruneSeries(long saleId) {
        for (String table : List.of("sale_requests", "sale_levels")) {
            int deleted;
            do {
                deleted = sql.update("DELETE FROM " + table + " WHERE sale_id = ? LIMIT " + ROWS_PER_DELETE, saleId);
            } while (deleted == ROWS_PER_DELETE);
        }
    }

    long number(String query, Object... arguments) {
        return sql.number(query, arguments);
    }

    /** As drafts, so that no node looks at them before they are whole. */
    private void add(Sales added) {
        int each = added.orders / added.count;
        insert(
                added.orders,
                "orders (sale_id, serial, shopper_id, quantity, status, live, created_at, expires_at) SELECT ? + n DIV ?, n % ? + 1, ? + n % ?, 1, "
                        + added.status + ", IF(" + added.status + " = 'expired', NULL, TRUE), ?, ?",
                added.firstId,
                each,
                each,
                firstShopper,
                shoppers,
                nowMillis,
                added.windowSeconds == null ? null : laterMillis);
        for (String status : new String[] {"paid", "expired"}) {
            run(
                    "INSERT INTO order_history SELECT sale_id, ?, serial, created_at FROM orders WHERE status = ? AND "
                            + added.these("sale_id"),
                    status,
                    status);
        }
        run(
                "INSERT INTO payments SELECT sale_id, serial, ? + (sale_id - ?) * ? + serial, CONCAT(sale_id, '-', serial), FALSE, 'kept', NULL, ?, 0, 0, 'EUR', 'staff', at, NULL, 0, 0"
                        + " FROM order_history WHERE status = 'paid' AND " + added.these("sale_id"),
                Ids.next(),
                added.firstId,
                each,
                PRICE_MINOR);
        run(
                "INSERT INTO turnover SELECT received_at DIV 900000, sale_id, 'EUR', COUNT(*), SUM(amount_minor), SUM(amount_minor), 0, 0, 0"
                        + " FROM payments WHERE " + added.these("sale_id") + " GROUP BY 1, 2");
        insert(added.count, "gates (id) SELECT ? + n", added.firstId);
        run(
                "INSERT INTO sales (id, gate_id, product_id, phase, announced, price_minor, currency, starts_at, ends_at, zone, max_quantity, payment_window_seconds,"
                        + " max_lapsed_holds, captcha, requires_address, demo, pipeline, allocation, seed, rehearsal_shoppers, stock, available, held, paid)"
                        + " SELECT sale_id, sale_id, ?, 'draft', TRUE, ?, 'EUR', ?, ?, 'UTC', 1, ?, 3, 'none', FALSE, FALSE, 'batched', 'first_come', SHA2(sale_id, 256), 0,"
                        + " SUM(status IN ('held', 'paid')) + ?, ?, SUM(status = 'held'), SUM(status = 'paid') FROM orders WHERE "
                        + added.these("sale_id") + " GROUP BY sale_id",
                productId,
                PRICE_MINOR,
                nowMillis - 1000,
                laterMillis,
                added.windowSeconds,
                SPARE_UNITS,
                SPARE_UNITS);
        String moves = "INSERT INTO stock_movements (at, sale_id, source, target, units) SELECT starts_at, id, ";
        for (String move : new String[] {
            "'product', 'available', stock", "'available', 'held', held + paid", "'held', 'paid', paid"
        }) {
            run(moves + move + " FROM sales WHERE " + added.these("id"));
        }
    }

    private long open(Sales opened, String phase) {
        // The nodes reload the sales whose revision has moved.
        run("START TRANSACTION");
        run("INSERT INTO revisions VALUES ('sales', 1) ON DUPLICATE KEY UPDATE revision = revision + 1");
        run(
                "UPDATE sales SET phase = ?, revision = ? WHERE " + opened.these("id"),
                phase,
                number("SELECT revision FROM revisions WHERE topic = 'sales'"));
        run("COMMIT");
        return opened.firstId;
    }

    /** A row for each {@code n} from 0. */
    private void insert(int rows, String intoSelect, @Nullable Object... arguments) {
        for (int from = 0; from < rows; from += ROWS_PER_STATEMENT) {
            run(
                    "INSERT INTO " + intoSelect + " FROM (SELECT n + " + from + " AS n FROM bench_numbers WHERE n < "
                            + Math.min(ROWS_PER_STATEMENT, rows - from) + ") numbered",
                    arguments);
        }
    }

    private void run(String statement, @Nullable Object... arguments) {
        sql.update(statement, arguments);
    }
}
