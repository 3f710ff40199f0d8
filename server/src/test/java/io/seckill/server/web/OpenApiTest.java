package io.seckill.server.web;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.seckill.server.fixture.TestNode;
import io.vertx.core.json.JsonObject;
import io.vertx.openapi.contract.OpenAPIContract;
import io.vertx.openapi.mediatype.ContentAnalyserFactory;
import io.vertx.openapi.mediatype.MediaTypePredicate;
import io.vertx.openapi.mediatype.MediaTypeRegistry;
import io.vertx.openapi.mediatype.impl.DefaultMediaTypeRegistration;
import java.util.List;
import org.junit.jupiter.api.Test;

class OpenApiTest {
    private final TestNode node = TestNode.shared();

    @Test
    void theDocumentIsValidAndNamesEachOperationOnce() {
        JsonObject document = node.anonymous().get("/api/openapi.json").json();

        OpenAPIContract contract = OpenAPIContract.builder(node.parts().vertx())
                .setContract(document)
                .mediaTypeRegistry(MediaTypeRegistry.createDefault()
                        .register(new DefaultMediaTypeRegistration(
                                MediaTypePredicate.ofRegexp("application/problem\\+json|text/.*|image/.*|\\*/\\*"),
                                ContentAnalyserFactory.noop())))
                .build()
                .await();

        assertThat(contract.operations())
                .hasSameSizeAs(Operation.allOf(node))
                .extracting(operation -> operation.getOperationId())
                .doesNotHaveDuplicates();
    }

    @Test
    void itsOperationsAreTheRoutesOfTheApi() {
        List<String> documented =
                Operation.allOf(node).stream().map(Operation::toString).toList();
        List<String> served =
                node.parts().routes().all().stream().map(Route::toString).toList();

        assertThat(served).containsAll(documented);
        assertThat(documented)
                .containsAll(served.stream()
                        .filter(route -> route.contains(" /api/"))
                        .toList());
    }

    @Test
    void eachPathTakesExactlyItsDocumentedMethods() {
        List<Operation> operations = Operation.allOf(node);
        for (String path : operations.stream().map(Operation::path).distinct().toList()) {
            String allowed = node.anonymous()
                    .send("TRACE", path.replaceAll("\\{\\w+}", "x"), null)
                    .expect(405)
                    .header("Allow");

            assertThat(allowed.split(", ", -1))
                    .as(path)
                    .containsExactlyInAnyOrderElementsOf(operations.stream()
                            .filter(operation -> operation.path().equals(path))
                            .map(Operation::method)
                            .toList());
        }
    }

    @Test
    void noPatchBodyHasADefaultOrARequiredField() {
        assertThat(Operation.allOf(node))
                .filteredOn(operation -> operation.method().equals("PATCH"))
                .isNotEmpty()
                .allSatisfy(operation -> assertThat(operation
                                .bodySchema()
                                .encode()
                                // A list is replaced whole, so its items may be anything.
                                .replace("\"items\":{\"$ref", ""))
                        .doesNotContain("\"default\":", "\"required\":", "$ref"));
    }

    @Test
    void everyWholeNumberStatesItsWidthAndMoneyIsWide() {
        JsonNode document = node.anonymous().get("/api/openapi.json").as(JsonNode.class);

        assertThat(document.toString()).doesNotContainPattern("\"type\":\"integer\"(?!,\"format\":\"int(32|64)\")");
        assertThat(document.findValues("properties").stream().flatMap(JsonNode::propertyStream))
                .filteredOn(field -> field.getKey().endsWith("Minor"))
                .isNotEmpty()
                .allSatisfy(field -> assertThat(field.getValue().findValuesAsText("format"))
                        .as(field.getKey())
                        .containsExactly("int64"));
    }

    @Test
    void aConstantsMeaningStandsBesideIt() {
        JsonNode events = node.anonymous()
                .get("/api/openapi.json")
                .as(JsonNode.class)
                .at("/components/schemas/NewWebhook/properties/events/items");

        assertThat(events.get("x-enumDescriptions").size())
                .isEqualTo(events.get("enum").size());
        assertThat(events.at("/x-enumDescriptions/order_refund_due").asText()).isEqualTo("A payment is owed back");
    }

    @Test
    void everyAdminWriteButSigningInTakesAnIdempotencyKey() {
        assertThat(Operation.allOf(node))
                .filteredOn(operation -> operation.path().startsWith("/api/admin/")
                        && !operation.method().equals("GET"))
                .filteredOn(operation -> !operation
                        .description()
                        .getJsonArray("parameters")
                        .encode()
                        .contains("\"name\":\"Idempotency-Key\",\"in\":\"header\""))
                .extracting(Operation::path)
                .containsExactlyInAnyOrder("/api/admin/sessions", "/api/admin/sessions/refresh");
    }
}
