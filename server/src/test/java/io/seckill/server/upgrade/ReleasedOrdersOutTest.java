package io.seckill.server.upgrade;

import static org.assertj.core.api.Assertions.assertThat;

import io.seckill.db.Migrations;
import io.seckill.db.MysqlUrl;
import java.io.IOException;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The stored shop has shipped and refunded nothing, so these add such rows as release 0.1.0 wrote them. */
class ReleasedOrdersOutTest {

    /** The first column of the query's rows. */
    private static List<String> afterUpgrade(List<String> oldStatements, String query)
            throws SQLException, IOException {
        try (StoredHome home = new StoredHome()) {
            home.restoreLedger("http://127.0.0.1/unused");
            home.restoreQueues();
            MysqlUrl url = MysqlUrl.parse(home.environment().get("SECKILL_MYSQL_URL"));
            try (Connection connection = DriverManager.getConnection(url.jdbcUrl(), url.user(), url.password());
                    Statement sql = connection.createStatement()) {
                for (String statement : oldStatements) {
                    sql.execute(statement);
                }
                Migrations.migrate(url);
                List<String> rows = new ArrayList<>();
                for (ResultSet found = sql.executeQuery(query); found.next(); ) {
                    rows.add(found.getString(1));
                }
                return rows;
            }
        }
    }

    @Test
    void oldTrackingNumbersAndAddressesGetTheirSearchKeys() throws Exception {
        List<String> shipping = List.of(
                "UPDATE orders SET tracking_number = '1Z 999 AA1' WHERE status = 'paid'",
                "INSERT INTO shipments SELECT sale_id, serial, 1 FROM orders WHERE status = 'paid'");

        assertThat(afterUpgrade(shipping, """
                SELECT CONCAT_WS(' ', p.number, d.recipient, d.phone_end) FROM parcels p
                JOIN orders o USING (sale_id, serial) JOIN saved_details d USING (shopper_id)""")).containsExactly("1Z999AA1 Reception 00105552021");
    }

    @Test
    void realPaymentsAreAddedUpForTheAccounts() throws Exception {
        String payments = """
                INSERT INTO payments VALUES
                (1, 1, 1, 'paid', FALSE, 'kept', NULL, 1900, 490, 10, 'EUR', 'staff', 899999, NULL),
                (1, 1, 2, 'second', FALSE, 'owed', 'second', 1900, 0, 0, 'EUR', 'checkout', 5, NULL),
                (1, 2, 3, 'later', FALSE, 'kept', NULL, 1900, 0, 0, 'EUR', 'staff', 900000, NULL),
                (1, 3, 4, 'rehearsed', TRUE, 'kept', NULL, 300, 0, 0, 'EUR', 'demo', 5, NULL)""";

        assertThat(afterUpgrade(List.of(payments), """
                SELECT CONCAT_WS(' ', quarter, currency, payments, received_minor, goods_minor, shipping_minor, tax_minor)
                FROM turnover WHERE sale_id = 1 ORDER BY quarter"""))
                .containsExactly("0 EUR 2 4300 1900 490 10", "1 EUR 1 1900 1900 0 0");
    }

    @Test
    void eachRefundedPaymentGetsItsRefund() throws Exception {
        String orders = """
                INSERT INTO orders (sale_id, serial, shopper_id, quantity, status, live, created_at) VALUES
                (1, 1, 1, 1, 'refunded', NULL, 1), (1, 2, 2, 1, 'refunded', TRUE, 1)""";
        String payments = """
                INSERT INTO payments VALUES
                (1, 1, 1, 'restocked', FALSE, 'refunded', NULL, 1900, 490, 10, 'EUR', 'staff', 5, 7),
                (1, 1, 2, 'second', FALSE, 'refunded', 'second', 1900, 0, 0, 'EUR', 'checkout', 5, 8),
                (1, 2, 3, 'written-off', FALSE, 'refunded', NULL, 1900, 0, 0, 'EUR', 'staff', 5, 9),
                (1, 3, 4, 'lost-order', FALSE, 'refunded', 'late', 300, 0, 0, 'JPY', 'checkout', 5, 10),
                (1, 3, 5, 'owed', FALSE, 'owed', 'late', 300, 0, 0, 'JPY', 'checkout', 5, NULL)""";

        assertThat(afterUpgrade(List.of(orders, payments), """
                SELECT CONCAT_WS(' ', p.reference, p.refunded_minor, r.state, r.origin, r.amount_minor, r.goods_minor,
                    r.shipping_minor, r.tax_minor, r.currency, r.restock, r.settled_at, r.due_at)
                FROM payments p LEFT JOIN refunds r ON r.payment_id = p.id ORDER BY p.id"""))
                .containsExactly(
                        "restocked 2400 succeeded recorded 2400 1900 490 10 EUR 1 7",
                        "second 1900 succeeded recorded 1900 1900 0 0 EUR 0 8",
                        "written-off 1900 succeeded recorded 1900 1900 0 0 EUR 0 9",
                        "lost-order 300 succeeded recorded 300 300 0 0 JPY 0 10",
                        "owed 0",
                        "charge-1 0");
    }
}
