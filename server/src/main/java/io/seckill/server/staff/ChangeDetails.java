package io.seckill.server.staff;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import io.seckill.model.Json;
import io.seckill.server.web.Call;
import io.seckill.server.web.Route;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Says what an admin call changed, leaving out secrets, and personal data, which could not be erased from the log. */
final class ChangeDetails {
    private static final int MAX_BODY_BYTES = 64 * 1024;
    private static final int MAX_LENGTH = 4000;
    static final TextNode HIDDEN = TextNode.valueOf("(hidden)");
    private static final Pattern PRIVATE_FIELD =
            Pattern.compile("(?i)password|secret|token|authorization|phone|recipient|email|invoice|guests|codes|^to$");
    private static final Pattern PRIVATE_ROUTE =
            Pattern.compile("/(address|delivery(?!-zones)|invoice|shoppers|payment-providers)");

    /** A URL's user, path and query may each hold a secret. */
    private static final Pattern URL = Pattern.compile("(?is)^\\s*(https?://)(?:[^/?#]*@)?([^/?#]*).*");

    private static final Pattern ID = Pattern.compile("[a-z]{1,4}_[\\w.-]{1,80}");

    private ChangeDetails() {}

    /** The ids in the path, and that of whatever the answer describes. */
    static List<String> targets(Call call) {
        return Stream.concat(pathValues(call).stream(), idOf(call.result()).stream())
                .filter(ID.asMatchPredicate())
                .distinct()
                .toList();
    }

    static List<String> pathValues(Call call) {
        return Arrays.stream(call.route().path().split("/", -1))
                .filter(segment -> segment.startsWith("{"))
                .map(segment -> call.parameter(segment.substring(1, segment.length() - 1)))
                .toList();
    }

    static boolean isPrivate(Route route) {
        return PRIVATE_ROUTE.matcher(route.path()).find();
    }

    /** The fields that were sent, as far as they can be read from an entry's details. */
    static JsonNode sent(String details) {
        try {
            return details.contains("{")
                    ? Json.MAPPER.readTree(details.substring(details.indexOf('{')))
                    : MissingNode.getInstance();
        } catch (IOException cutShort) {
            return MissingNode.getInstance();
        }
    }

    private static Optional<String> idOf(@Nullable Object result) {
        try {
            return result instanceof Record
                    ? Optional.of(
                            String.valueOf(result.getClass().getMethod("id").invoke(result)))
                    : Optional.empty();
        } catch (ReflectiveOperationException e) {
            return Optional.empty();
        }
    }

    static String of(Call call) {
        String query = requireNonNullElse(call.request().query(), "");
        String details = ((query.isEmpty() || PRIVATE_FIELD.matcher(query).find() ? "" : "?" + query + " ")
                        + body(call))
                .strip();
        return details.length() <= MAX_LENGTH
                ? details
                : details.substring(0, details.offsetByCodePoints(MAX_LENGTH, -1)) + "...";
    }

    private static String body(Call call) {
        byte[] body = call.rawBody();
        if (body.length == 0) {
            return "";
        }
        JsonNode fields = sent(call);
        return fields.isMissingNode() ? body.length + " bytes" : fields.toString();
    }

    /** Missing for an upload. */
    static JsonNode sent(Call call) {
        try {
            return call.rawBody().length <= MAX_BODY_BYTES
                            && Json.MAPPER.readTree(call.rawBody()) instanceof ObjectNode fields
                    ? redacted(fields, isPrivate(call.route()))
                    : MissingNode.getInstance();
        } catch (IOException notJson) {
            return MissingNode.getInstance();
        }
    }

    static JsonNode redacted(JsonNode value, boolean hidden) {
        if (value instanceof ObjectNode fields) {
            fields.properties()
                    .forEach(field -> field.setValue(redacted(
                            field.getValue(),
                            hidden || PRIVATE_FIELD.matcher(field.getKey()).find())));
        } else if (value instanceof ArrayNode items) {
            for (int i = 0; i < items.size(); i++) {
                items.set(i, redacted(items.get(i), hidden));
            }
        } else if (hidden && !value.isNull() && !value.isBoolean()) {
            return HIDDEN;
        } else if (value.isTextual()) {
            return TextNode.valueOf(URL.matcher(value.asText()).replaceFirst("$1$2/..."));
        }
        return value;
    }
}
