package io.seckill.server.staff;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.seckill.model.Ids;
import io.seckill.model.client.AdminClient;
import io.seckill.model.product.Article;
import io.seckill.model.product.ArticleEdit;
import io.seckill.model.product.NewArticle;
import io.seckill.model.product.VariantEdit;
import io.seckill.model.sale.SaleAction;
import io.seckill.model.staff.LogEntry;
import io.seckill.model.staff.LogEntry.FieldChange;
import io.seckill.server.fixture.TestNode;
import io.vertx.core.json.JsonObject;
import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.Test;

class ChangeStoryTest {
    private final TestNode node = TestNode.shared();
    private final AdminClient client =
            AdminClient.withToken(node.url(), node.admin().token());

    private LogEntry latest(String about) {
        return client.staff().log(about, null).items().getFirst();
    }

    @Test
    void anArticlesEntryHasItsNameAndEachValueBeforeAndAfter() {
        String name = "Scarf " + Ids.next();
        Article scarf = client.products()
                .create(new NewArticle(
                        name,
                        "",
                        "EUR",
                        List.of(
                                VariantEdit.fresh(name + "S", "S", "", 900, 4),
                                VariantEdit.fresh(name + "M", "M", "", 900, 5))));

        client.products()
                .edit(
                        scarf.id(),
                        new ArticleEdit(
                                name + "!",
                                null,
                                null,
                                null,
                                List.of(new VariantEdit(
                                        scarf.variants().getLast().id(), null, null, null, 950L, 5, null))));

        LogEntry entry = latest(name.toUpperCase(Locale.ROOT));
        assertThat(entry.subject()).isEqualTo(name + "!");
        assertThat(entry.changes())
                .containsExactly(
                        new FieldChange("", "name", name, name + "!", null),
                        new FieldChange("M", "priceMinor", "900", "950", "EUR"));
    }

    @Test
    void aCommandShowsWhatItChangedWithoutNamingIt() {
        String sale =
                node.sale(node.terms(5).put("productId", node.product(10))).id();

        node.admin()
                .post("/api/admin/sales/" + sale + "/stock", JsonObject.of("delta", 3))
                .expect(200);
        assertThat(latest(sale).changes()).containsExactly(new FieldChange("", "stock", "5", "8", null));

        client.sales().act(sale, SaleAction.PAUSE);
        assertThat(latest(sale).changes()).containsExactly(new FieldChange("", "state", "open", "paused", null));
    }

    @Test
    void aMembersEntryShowsTheRoleAndNoPassword() {
        String id = node.admin()
                .post(
                        "/api/admin/staff",
                        JsonObject.of(
                                "username", "m" + Ids.next(), "password", "a long enough phrase", "role", "viewer"))
                .expect(201)
                .text("id");

        node.admin()
                .send(
                        "PATCH",
                        "/api/admin/staff/" + id,
                        JsonObject.of("role", "merchant", "password", "another long phrase"))
                .expect(200);

        assertThat(latest(id).changes()).contains(new FieldChange("", "role", "viewer", "merchant", null));
        assertThat(node.admin().get("/api/admin/change-log?about=" + id).body())
                .asString(UTF_8)
                .doesNotContain("phrase");
    }
}
