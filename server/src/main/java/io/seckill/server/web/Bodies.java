package io.seckill.server.web;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import io.seckill.model.ErrorCode;
import io.seckill.model.Json;
import io.seckill.model.Limit;
import io.seckill.model.Problem;
import io.seckill.server.platform.Refusal;
import java.io.IOException;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.temporal.ChronoUnit;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads a request's JSON into a record. Nothing is coerced or ignored: a fault is refused, naming its field. */
final class Bodies {
    private static final int MAX_NAME_SHOWN = 60;

    private Bodies() {}

    static <T> T read(byte[] body, Class<T> type, @Nullable T present) {
        ObjectNode fields = parse(body);
        if (present != null) {
            fields = over(Json.MAPPER.valueToTree(present), fields, Json.MAPPER.constructType(type));
        }
        return Json.MAPPER.convertValue(checked("", fields, Json.MAPPER.constructType(type), null), type);
    }

    /** What is not named stays, also inside a nested record. Where a field cannot be null, so does one that is given as null. */
    private static ObjectNode over(ObjectNode present, ObjectNode given, JavaType type) {
        for (Field field : Field.of(type)) {
            if (!field.nullable() && given.path(field.name()).isNull()) {
                given.remove(field.name());
            } else if (field.type().isRecordType()
                    && present.get(field.name()) instanceof ObjectNode before
                    && given.get(field.name()) instanceof ObjectNode named) {
                given.set(field.name(), over(before, named, field.type()));
            }
        }
        return present.setAll(given);
    }

    static <T> T parameter(String name, String text, Class<T> type) {
        JsonNode value = text.equals("true") || text.equals("false")
                ? BooleanNode.valueOf(text.equals("true"))
                : TextNode.valueOf(text);
        return Json.MAPPER.convertValue(checked(name, value, Json.MAPPER.constructType(type), null), type);
    }

    private static ObjectNode parse(byte[] body) {
        String fault;
        try {
            JsonNode tree = Json.MAPPER.readTree(body);
            if (tree.isMissingNode()) {
                return Json.MAPPER.createObjectNode();
            }
            if (tree instanceof ObjectNode object) {
                return object;
            }
            fault = "must be a JSON object";
        } catch (StreamConstraintsException e) {
            fault = "is nested over " + Json.MAX_DEPTH + " deep, or has a value that is too long";
        } catch (IOException e) {
            JsonLocation at = e instanceof JsonProcessingException json ? json.getLocation() : null;
            fault = "is not valid JSON"
                    + (at == null ? "" : " at line " + at.getLineNr() + ", column " + at.getColumnNr());
        }
        throw new Refusal(Problem.of(ErrorCode.MALFORMED_REQUEST, "The body " + fault, "body"), 1);
    }

    private static JsonNode checked(String name, JsonNode value, JavaType type, @Nullable Limit limit) {
        if (type.isRecordType()) {
            require(value.isObject(), name, "must be an object");
            return checkedRecord(name.isEmpty() ? "" : name + ".", value, Field.of(type));
        }
        if (type.isCollectionLikeType()) {
            return checkedList(name, value, type.getContentType(), limit);
        }
        if (type.hasRawClass(Instant.class)) {
            return checkedInstant(name, value);
        }
        if (type.hasRawClass(String.class)) {
            checkText(name, value, limit);
        } else if (type.isEnumType()) {
            require(
                    value.isTextual() && Field.constants(type).contains(value.asText()),
                    name,
                    "must be one of " + String.join(", ", Field.constants(type)));
        } else if (Field.isBoolean(type)) {
            require(value.isBoolean(), name, "must be true or false");
        } else if (Field.isWhole(type)) {
            long min = limit == null ? 0 : limit.min();
            long max = limit != null ? limit.max() : Field.isInt(type) ? Integer.MAX_VALUE : (1L << 53) - 1;
            boolean whole = value.isIntegralNumber() && value.canConvertToLong();
            require(
                    whole && value.asLong() >= min && value.asLong() <= max,
                    name,
                    "must be a whole number from " + min + " to " + max);
        } else if (Field.isFraction(type)) {
            require(value.isNumber() && Double.isFinite(value.asDouble()), name, "must be a number");
            if (limit != null) {
                require(
                        value.asDouble() >= (double) limit.min() && value.asDouble() <= (double) limit.max(),
                        name,
                        "must be from " + limit.min() + " to " + limit.max());
            }
        } else if (!type.hasRawClass(JsonNode.class)) {
            throw new IllegalArgumentException("A request cannot hold " + type);
        }
        return value;
    }

    private static JsonNode checkedRecord(String prefix, JsonNode value, List<Field> fields) {
        value.fieldNames()
                .forEachRemaining(name -> require(
                        fields.stream().anyMatch(field -> field.name().equals(name)),
                        prefix + name.substring(0, Math.min(name.length(), MAX_NAME_SHOWN)),
                        "is not a field of this request"));
        ObjectNode result = Json.MAPPER.createObjectNode();
        for (Field field : fields) {
            JsonNode given = value.get(field.name());
            if (given == null || (given.isNull() && !field.nullable())) {
                given = requireNonNullElse(field.whenAbsent(), NullNode.getInstance());
            }
            require(field.nullable() || !given.isNull(), prefix + field.name(), "is required");
            result.set(
                    field.name(),
                    given.isNull() ? given : checked(prefix + field.name(), given, field.type(), field.limit()));
        }
        return result;
    }

    private static JsonNode checkedList(String name, JsonNode value, JavaType item, @Nullable Limit limit) {
        require(value.isArray(), name, "must be a list");
        if (limit != null) {
            require(
                    value.size() >= limit.min() && value.size() <= limit.max(),
                    name,
                    "must have " + limit.min() + " to " + limit.max() + " items");
        }
        ArrayNode result = Json.MAPPER.createArrayNode();
        for (int i = 0; i < value.size(); i++) {
            result.add(checked(name + "[" + i + "]", value.get(i), item, null));
        }
        return result;
    }

    private static JsonNode checkedInstant(String name, JsonNode value) {
        try {
            OffsetDateTime time = OffsetDateTime.parse(value.asText());
            require(time.getYear() >= 2000 && time.getYear() < 2200, name, "must be in the years 2000 to 2199");
            return TextNode.valueOf(
                    time.toInstant().truncatedTo(ChronoUnit.MILLIS).toString());
        } catch (DateTimeException e) {
            throw Refusal.badField(name, "must be an RFC 3339 time with an offset, such as 2030-01-31T20:00:00+08:00");
        }
    }

    private static void checkText(String name, JsonNode value, @Nullable Limit limit) {
        require(value.isTextual(), name, "must be a string");
        String text = value.asText();
        long min = Field.minLength(limit);
        long max = Field.maxLength(limit);
        int length = text.codePointCount(0, text.length());
        require(length >= min && length <= max, name, "must have " + min + " to " + max + " characters");
        require(min == 0 || !text.isBlank(), name, "must not be blank");
        for (int at = 0; at < text.length(); ) {
            int c = text.codePointAt(at);
            boolean halfOfPair = c >= Character.MIN_SURROGATE && c <= Character.MAX_SURROGATE;
            require(c != 0 && !halfOfPair, name, "holds a character that is not text");
            at += Character.charCount(c);
        }
    }

    private static void require(boolean holds, String name, String fault) {
        if (!holds) {
            throw Refusal.badField(name, fault);
        }
    }
}
