package io.seckill.console.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.seckill.model.client.AdminClient;
import io.seckill.model.product.Product;
import io.seckill.model.sale.CampaignKind;
import io.seckill.model.sale.NewCampaign;
import io.seckill.model.sale.NewSale;
import io.seckill.server.ledger.OrderId;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** 100,000 products, 1,000 coming sales in ten campaigns, 4,000 past ones, and a million orders in the latest of those. */
final class LargeShop {
    private static final int PRODUCTS = 100_000;
    private static final int PAST_SALES = 4000;
    private static final long FIRST_PHONE = 13_800_000_000L;

    private LargeShop() {}

    static void fill(Installation shop) throws SQLException {
        String products = IntStream.range(0, PRODUCTS)
                .mapToObj(n -> "SKU-" + n + ",Kettle number " + n + ",49.90,EUR,1000\n")
                .collect(Collectors.joining("", "sku,name,price,currency,stock\n", ""));
        shop.admin().products().importCsv(products.getBytes(UTF_8), null, false);
        addComingSales(shop.admin());
        addPast(shop);
    }

    static String orderId(int n) {
        return new OrderId(PAST_SALES, n).toString();
    }

    static String phone(int n) {
        return "+86" + (FIRST_PHONE + n);
    }

    private static void addComingSales(AdminClient admin) {
        List<Product> products = admin.products().list("Kettle", false, null).items();
        for (int day = 1; day <= 10; day++) {
            Instant start = Instant.now().plus(Duration.ofDays(day));
            List<NewSale> sales = products.stream()
                    .map(product -> NewSale.of(product.id(), 990, 10, start, start.plusSeconds(3600)))
                    .toList();
            admin.sales().createCampaign(new NewCampaign("Day " + day, CampaignKind.SLOTS, null, null, sales));
        }
    }

    /** The orders have all expired, which leaves the books right with no payments to go with them. */
    private static void addPast(Installation shop) throws SQLException {
        long hourAgo = System.currentTimeMillis() - 3_600_000;
        shop.execute(
                "CREATE TABLE numbers (n INT PRIMARY KEY, product_id BIGINT)",
                "INSERT INTO numbers SELECT ROW_NUMBER() OVER (ORDER BY id), id FROM products ORDER BY id LIMIT "
                        + PRODUCTS,
                "INSERT INTO gates (id) SELECT n FROM numbers WHERE n <= " + PAST_SALES,
                """
                INSERT INTO sales (id, gate_id, product_id, phase, announced, price_minor, currency, starts_at, ends_at, zone,
                    max_quantity, payment_window_seconds, max_lapsed_holds, captcha, requires_address, demo, pipeline,
                    allocation, seed, rehearsal_shoppers, stock, available, returned)
                SELECT n, n, product_id, 'closed', TRUE, 990, 'EUR', at - 3600000, at, 'UTC',
                    1, 600, 3, 'none', FALSE, FALSE, 'batched', 'first_come', '', 0, 10, 0, 10
                FROM (SELECT *, %1$d - (%2$d - n) * 3600000 AS at FROM numbers WHERE n <= %2$d) past
                """.formatted(hourAgo, PAST_SALES));
        for (int from = 0; from < 1_000_000; from += PRODUCTS) {
            shop.execute(
                    "INSERT INTO shoppers (id, phone) SELECT n + %d, CONCAT('+86', n + %d) FROM numbers"
                            .formatted(from, FIRST_PHONE + from),
                    """
                    INSERT INTO orders (sale_id, serial, shopper_id, quantity, status, created_at)
                    SELECT %1$d, n + %2$d, n + %2$d, 1, 'expired', %3$d FROM numbers
                    """.formatted(PAST_SALES, from, hourAgo));
        }
    }
}
