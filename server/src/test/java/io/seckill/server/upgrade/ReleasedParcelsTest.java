package io.seckill.server.upgrade;

import static org.assertj.core.api.Assertions.assertThat;

import io.seckill.db.Migrations;
import io.seckill.db.MysqlUrl;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.Statement;
import org.junit.jupiter.api.Test;

/** The stored shop has shipped nothing, so this one ships its paid order as release 0.1.0 did. */
class ReleasedParcelsTest {

    @Test
    void oldTrackingNumbersAndAddressesGetTheirSearchKeys() throws Exception {
        try (StoredHome home = new StoredHome()) {
            home.restoreLedger("http://127.0.0.1/unused");
            home.restoreQueues();
            MysqlUrl url = MysqlUrl.parse(home.environment().get("SECKILL_MYSQL_URL"));
            try (Connection connection = DriverManager.getConnection(url.jdbcUrl(), url.user(), url.password());
                    Statement sql = connection.createStatement()) {
                sql.execute("UPDATE orders SET tracking_number = '1Z 999 AA1' WHERE status = 'paid'");
                sql.execute("INSERT INTO shipments SELECT sale_id, serial, 1 FROM orders WHERE status = 'paid'");

                Migrations.migrate(url);

                ResultSet found =
                        sql.executeQuery("SELECT CONCAT_WS(' ', p.number, d.recipient, d.phone_end) FROM parcels p"
                                + " JOIN orders o USING (sale_id, serial) JOIN saved_details d USING (shopper_id)");
                assertThat(found.next()).isTrue();
                assertThat(found.getString(1)).isEqualTo("1Z999AA1 Reception 00105552021");
            }
        }
    }
}
