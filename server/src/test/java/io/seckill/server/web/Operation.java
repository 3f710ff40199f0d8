package io.seckill.server.web;

import io.seckill.server.fixture.TestNode;
import io.vertx.core.json.JsonObject;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** An operation of the OpenAPI document that a node serves. */
record Operation(String method, String path, JsonObject description, JsonObject schemas) {

    static List<Operation> allOf(TestNode node) {
        JsonObject document =
                node.anonymous().get("/api/openapi.json").expect(200).json();
        JsonObject schemas = document.getJsonObject("components").getJsonObject("schemas");
        JsonObject paths = document.getJsonObject("paths");
        List<Operation> operations = new ArrayList<>();
        for (String path : paths.fieldNames()) {
            JsonObject item = paths.getJsonObject(path);
            for (String method : item.fieldNames()) {
                operations.add(
                        new Operation(method.toUpperCase(Locale.ROOT), path, item.getJsonObject(method), schemas));
            }
        }
        return operations;
    }

    /** Null unless it takes a JSON object of a stated shape. */
    JsonObject bodySchema() {
        JsonObject json = description
                .getJsonObject("requestBody", JsonObject.of("content", JsonObject.of()))
                .getJsonObject("content")
                .getJsonObject(Route.JSON);
        JsonObject schema = json == null ? null : resolve(json.getJsonObject("schema"));
        return schema != null && schema.containsKey("properties") ? schema : null;
    }

    /** Looks through a reference, and through the alternative of null. */
    JsonObject resolve(JsonObject schema) {
        if (schema.containsKey("anyOf")) {
            return resolve(schema.getJsonArray("anyOf").getJsonObject(0));
        }
        String reference = schema.getString("$ref");
        return reference == null ? schema : schemas.getJsonObject(reference.replaceFirst(".*/", ""));
    }

    @Override
    public String toString() {
        return method + " " + path;
    }
}
