package io.seckill.server.web;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.seckill.model.ErrorCode;
import io.seckill.model.Json;
import io.seckill.model.Limit;
import io.seckill.model.Meanings;
import io.seckill.model.Problem;
import io.seckill.model.staff.IdempotencyKey;
import io.vertx.core.http.HttpMethod;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Writes the OpenAPI 3.1 document from the routes' declarations and their records, so that it cannot fall behind. */
public final class OpenApi {
    private static final String DESCRIPTION =
            "Ids are strings. Money is whole minor units. Instants are RFC 3339. Errors are"
                    + " RFC 9457 problems with a stable `code`; 429 and 503 carry `Retry-After`.";

    private final ObjectNode schemas = Json.MAPPER.createObjectNode();
    private final Map<String, JavaType> schemaTypes = new HashMap<>();

    private OpenApi() {}

    /** Serves the document of {@code routes}, as they are when it is first asked for. */
    public static Route route(Routes routes) {
        AtomicReference<@Nullable Rendered> document = new AtomicReference<>();
        return Route.get("/api/openapi.json", "This document")
                .access(Access.PUBLIC)
                .answers(200, Route.JSON)
                .answersEmpty(304)
                .direct(call -> call.json(
                        requireNonNull(document.updateAndGet(known -> known != null ? known : render(routes)))));
    }

    public static Rendered render(Routes routes) {
        return Rendered.of(new OpenApi().document(routes.all()));
    }

    private ObjectNode document(List<Route> routes) {
        ObjectNode root = Json.MAPPER.createObjectNode().put("openapi", "3.1.0");
        root.putObject("info").put("title", "Seckill").put("version", "1").put("description", DESCRIPTION);
        ObjectNode paths = root.putObject("paths");
        for (Route route : routes) {
            if (route.documented()) {
                describe(
                        route,
                        paths.withObjectProperty(route.path())
                                .putObject(route.method().name().toLowerCase(Locale.ROOT)));
            }
        }
        ObjectNode components = root.putObject("components");
        components.set("schemas", schemas);
        for (String scheme : List.of("shopper", "staff")) {
            components
                    .withObjectProperty("securitySchemes")
                    .putObject(scheme)
                    .put("type", "http")
                    .put("scheme", "bearer");
        }
        return root;
    }

    private void describe(Route route, ObjectNode operation) {
        operation.put(
                "operationId",
                (route.method().name().toLowerCase(Locale.ROOT) + route.path())
                        .replaceAll("\\W+", "_")
                        .replaceAll("_$", ""));
        operation.put("summary", route.summary()).put("x-access", Json.name(route.access()));
        operation.putArray("tags").add(route.isAdmin() ? "Merchants" : "Shoppers");
        ArrayNode security = operation.putArray("security");
        if (route.access() != Access.PUBLIC) {
            security.addObject().putArray(route.access().forStaff() ? "staff" : "shopper");
        }
        ArrayNode parameters = operation.putArray("parameters");
        for (String name : route.pathParameters()) {
            parameters
                    .addObject()
                    .put("name", name)
                    .put("in", "path")
                    .put("required", true)
                    .putObject("schema")
                    .put("type", "string");
        }
        for (Route.Parameter parameter : route.queryParameters()) {
            parameters
                    .addObject()
                    .put("name", parameter.name())
                    .put("in", "query")
                    .put("description", parameter.description())
                    .set("schema", schema(Json.MAPPER.constructType(parameter.type()), null));
        }
        if (route.keyDescription() != null) {
            parameters
                    .addObject()
                    .put("name", IdempotencyKey.HEADER)
                    .put("in", "header")
                    .put("description", route.keyDescription())
                    .putObject("schema")
                    .put("type", "string")
                    .put("pattern", IdempotencyKey.PATTERN);
        }
        Route.Content body = route.bodyContent();
        if (body != null) {
            ObjectNode schema = content(
                    operation.putObject("requestBody").put("description", "At most " + route.maxBodyBytes() + " bytes"),
                    body);
            if (route.method().equals(HttpMethod.PATCH) && body.type() != null) {
                schema.removeAll().setAll(patch(body.type()));
            }
        }
        describeAnswers(route, operation.putObject("responses"));
    }

    /** Nothing is required and nothing has a default, which a generated client would send for each field that its caller left out. */
    private ObjectNode patch(JavaType record) {
        ObjectNode schema = object(record).without("required");
        for (Field field : Field.of(record)) {
            ObjectNode property = schema.withObjectProperty("properties").withObjectProperty(field.name());
            property.remove("default");
            if (property.remove("$ref") != null) {
                property.setAll(patch(field.type()));
            }
        }
        return schema;
    }

    private void describeAnswers(Route route, ObjectNode responses) {
        route.answerContents().forEach((status, content) -> {
            ObjectNode response = responses
                    .putObject(status.toString())
                    .put("description", HttpResponseStatus.valueOf(status).reasonPhrase());
            if (content != null) {
                content(response, content);
            }
        });
        Route.Content problem = new Route.Content("application/problem+json", Json.MAPPER.constructType(Problem.class));
        route.refusals().stream()
                .collect(Collectors.groupingBy(ErrorCode::status, TreeMap::new, Collectors.toList()))
                .forEach((status, codes) -> {
                    String description = codes.stream()
                            .map(code -> "`" + Json.name(code) + "`: " + code.title())
                            .collect(Collectors.joining("; "));
                    content(responses.withObjectProperty(status.toString()).put("description", description), problem);
                });
        content(responses.putObject("default").put("description", "Any other refusal"), problem);
    }

    private ObjectNode content(ObjectNode holder, Route.Content content) {
        ObjectNode schema = content.type() == null ? Json.MAPPER.createObjectNode() : schema(content.type(), null);
        holder.withObjectProperty("content").putObject(content.mediaType()).set("schema", schema);
        return schema;
    }

    private ObjectNode schema(JavaType type, @Nullable Limit limit) {
        ObjectNode schema = Json.MAPPER.createObjectNode();
        if (type.isRecordType()) {
            schema.put("$ref", "#/components/schemas/" + register(type));
        } else if (type.isCollectionLikeType()) {
            bound(schema.put("type", "array"), "minItems", "maxItems", limit)
                    .set("items", schema(type.getContentType(), null));
        } else if (type.isMapLikeType()) {
            schema.put("type", "object").set("additionalProperties", schema(type.getContentType(), null));
        } else if (type.isEnumType()) {
            Field.constants(type).forEach(schema.put("type", "string").putArray("enum")::add);
            Meanings.of(type.getRawClass())
                    .forEach((name, meaning) ->
                            schema.withObjectProperty("x-enumDescriptions").put(name, meaning));
        } else if (type.hasRawClass(Instant.class)) {
            schema.put("type", "string").put("format", "date-time");
        } else if (type.hasRawClass(String.class)) {
            bound(schema.put("type", "string"), "minLength", "maxLength", limit);
        } else if (Field.isWhole(type) || Field.isFraction(type)) {
            schema.put("type", Field.isWhole(type) ? "integer" : "number")
                    .put("format", Field.isInt(type) ? "int32" : Field.isWhole(type) ? "int64" : "double");
            bound(schema, "minimum", "maximum", limit);
        } else if (Field.isBoolean(type)) {
            schema.put("type", "boolean");
        } else if (!type.hasRawClass(JsonNode.class)) {
            throw new IllegalArgumentException("The API cannot describe " + type);
        }
        return schema;
    }

    private static ObjectNode bound(ObjectNode schema, String min, String max, @Nullable Limit limit) {
        return limit == null ? schema : schema.put(min, limit.min()).put(max, limit.max());
    }

    private String register(JavaType record) {
        String name = (record.hasGenericTypes()
                        ? record.containedType(0).getRawClass().getSimpleName()
                        : "")
                + record.getRawClass().getSimpleName();
        JavaType known = schemaTypes.putIfAbsent(name, record);
        if (known == null) {
            schemas.set(name, object(record));
        } else if (!known.equals(record)) {
            throw new IllegalArgumentException("Two records of the API are named " + name);
        }
        return name;
    }

    private ObjectNode object(JavaType record) {
        ObjectNode object = Json.MAPPER.createObjectNode().put("type", "object");
        ObjectNode properties = object.putObject("properties");
        ArrayNode required = object.putArray("required");
        for (Field field : Field.of(record)) {
            ObjectNode property = properties.putObject(field.name());
            if (field.nullable()) {
                property.putArray("anyOf")
                        .add(schema(field.type(), field.limit()))
                        .addObject()
                        .put("type", "null");
            } else {
                property.setAll(schema(field.type(), field.limit()));
            }
            if (field.doc() != null) {
                property.put("description", field.doc());
            }
            if (field.whenAbsent() != null) {
                property.set("default", field.whenAbsent());
            } else if (!field.nullable()) {
                required.add(field.name());
            }
        }
        return object;
    }
}
