package io.seckill.server.storefront;

import static org.assertj.core.api.Assertions.assertThat;

import io.seckill.server.fixture.TestNode;
import io.vertx.core.json.JsonObject;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.extension.BeforeAllCallback;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.RegisterExtension;

/** One demo shop and one browser for all the storefront's tests. Any fault in any visitor's browser fails a test. */
abstract class InBrowser {
    record Stage(MerchantSite site, TestNode node, Chromium chromium) implements AutoCloseable {
        static Stage open() {
            MerchantSite site = new MerchantSite();
            Map<String, String> settings = new HashMap<>(site.settings());
            settings.putAll(Map.of("SECKILL_DEMO", "true", "SECKILL_SIGNUP", "open"));
            return new Stage(site, TestNode.start(settings), new Chromium());
        }

        @Override
        public void close() {
            chromium.close();
            node.close();
            site.close();
        }
    }

    private static Stage stage;

    /** The root store closes it after the last test. */
    @RegisterExtension
    static final BeforeAllCallback OPENING = context -> stage = context.getRoot()
            .getStore(ExtensionContext.Namespace.GLOBAL)
            .getOrComputeIfAbsent(Stage.class, type -> Stage.open(), Stage.class);

    private final List<Visitor> visitors = new ArrayList<>();

    TestNode node;
    MerchantSite site;

    @BeforeEach
    void takeTheStage() {
        node = stage.node;
        site = stage.site;
    }

    Visitor visitor() {
        return visitor(node, "en-GB");
    }

    Visitor visitor(TestNode shop, String locale) {
        Visitor visitor = new Visitor(stage.chromium.browser(), shop, site, locale);
        visitors.add(visitor);
        return visitor;
    }

    /** The id of a new product with a list price of 5000. */
    String product(String name, String currency) {
        JsonObject product = JsonObject.of("sku", "SKU-" + UUID.randomUUID(), "name", name, "description", name)
                .put("priceMinor", 5000)
                .put("currency", currency)
                .put("stock", 100);
        return node.admin().post("/api/admin/products", product).expect(201).text("id");
    }

    @AfterEach
    void leaveWithoutFaults() {
        visitors.forEach(visitor -> visitor.page.context().close());
        assertThat(visitors).flatMap(visitor -> visitor.faults).isEmpty();
    }
}
