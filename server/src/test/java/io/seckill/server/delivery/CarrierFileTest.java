package io.seckill.server.delivery;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.seckill.model.ErrorCode;
import io.seckill.model.Problem;
import io.seckill.model.delivery.Shipment;
import io.seckill.model.delivery.Shipments;
import io.seckill.model.delivery.TrackingImport;
import io.seckill.model.delivery.TrackingRow;
import io.seckill.server.fixture.TestNode;
import io.seckill.server.fixture.TestSale;
import io.seckill.server.ledger.OrderId;
import io.seckill.server.payment.Till;
import io.vertx.core.json.JsonObject;
import java.nio.charset.Charset;
import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.Test;

class CarrierFileTest {
    private static final String IMPORT = "/api/admin/shipments/import";

    private final TestNode node = TestNode.shared();
    private final Till till = new Till(node);
    private final TestSale sale = node.sale(4);
    private final List<String> ids =
            till.holdMany(sale, 4).stream().map(OrderId::toString).toList();

    /** The last order stays unpaid. */
    CarrierFileTest() {
        ids.subList(0, 3)
                .forEach(id -> till.pay(id, JsonObject.of("reference", id, "amountMinor", 1000))
                        .expect(200));
    }

    private List<String> numbers() {
        return till.csv(sale.adminPath("/orders.csv?excel=false")).stream()
                .map(row -> row.get("trackingNumber"))
                .toList();
    }

    @Test
    void aPreviewSaysWhatTheImportThenDoes() {
        till.admin()
                .post(
                        "/api/admin/shipments",
                        new Shipments(List.of(new Shipment(ids.get(1), "OLD"), new Shipment(ids.get(2), "SAME"))))
                .expect(204);
        byte[] file = """
                顺丰发货明细;;
                运单号;重量;客户订单号
                ="00340434161094042557";1,5;%s
                NEW;2;#%s
                SF2;1;%s
                SAME;1;%s
                N/A;;%s
                ;6,5;合计
                """.formatted(ids.get(0), ids.get(1).toUpperCase(Locale.ROOT), ids.get(0), ids.get(2), ids.get(3))
                .getBytes(Charset.forName("GBK"));

        TrackingImport preview = till.admin()
                .post(IMPORT + "?charset=GBK&preview=true", file)
                .expect(200)
                .as(TrackingImport.class);

        assertThat(preview)
                .isEqualTo(new TrackingImport(
                        1,
                        1,
                        1,
                        1,
                        List.of(
                                new TrackingRow(
                                        3, ids.get(0), null, "00340434161094042557, SF2", TrackingRow.Change.SHIPPED),
                                new TrackingRow(4, ids.get(1), null, "NEW", TrackingRow.Change.CORRECTED),
                                new TrackingRow(6, ids.get(2), null, "SAME", TrackingRow.Change.UNCHANGED))));
        assertThat(numbers()).containsExactly("", "OLD", "SAME", "");
        assertThat(till.admin().post(IMPORT + "?charset=GBK", file).expect(200).as(TrackingImport.class))
                .isEqualTo(preview);
        assertThat(numbers()).containsExactly("00340434161094042557, SF2", "NEW", "SAME", "");
    }

    @Test
    void everyFaultyRowIsNamedAndNothingIsShipped() {
        String file = """
                Ours,Theirs
                %s,GOOD
                %s,9.40011E+21
                %s,UNPAID
                o_1_1,UNKNOWN
                1042,ANOTHER-SHOP
                ,ORPHAN
                %s,%s
                """.formatted(ids.get(0), ids.get(1), ids.get(3), ids.get(2), "9".repeat(101));

        Problem problem = till.admin()
                .post(IMPORT + "?orderColumn=Ours&trackingColumn=Theirs", file)
                .expect(ErrorCode.IMPORT_FAILED)
                .as(Problem.class);

        assertThat(problem.errors())
                .extracting(Problem.RowFault::row, Problem.RowFault::column)
                .containsExactly(
                        tuple(3, "tracking"),
                        tuple(4, "order"),
                        tuple(5, "order"),
                        tuple(6, "order"),
                        tuple(7, "order"),
                        tuple(8, "tracking"));
        assertThat(problem.errors().get(1).cause()).endsWith("is held, not paid");
        assertThat(numbers()).containsOnly("");
    }
}
