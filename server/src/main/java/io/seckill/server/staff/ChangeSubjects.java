package io.seckill.server.staff;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import io.seckill.model.Json;
import io.seckill.server.platform.Outage;
import io.seckill.server.platform.Refusal;
import io.seckill.server.platform.SqlFault;
import io.seckill.server.web.Call;
import io.seckill.server.web.Route;
import io.seckill.server.web.Routes;
import io.vertx.core.http.HttpMethod;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** Reads what an admin write is about, before it is made, through the route that shows it. */
final class ChangeSubjects {
    private static final String ADMIN = "/api/admin";

    private ChangeSubjects() {}

    /** The route at the write's own path, or else at the nearest above it: a sale's for a change of its stock. */
    static Optional<Function<Call, Object>> readerFor(Route write, Routes routes) {
        if (ChangeDetails.isPrivate(write) || write.path().matches(".*/(secret|orders/|import).*")) {
            return Optional.empty();
        }
        boolean creates =
                write.method().equals(HttpMethod.POST) && !write.path().contains("{");
        return Stream.iterate(
                        write.path(),
                        path -> !creates && path.length() > ADMIN.length(),
                        path -> path.substring(0, path.lastIndexOf('/')))
                .flatMap(path -> routes.all().stream()
                        .filter(route -> route.method().equals(HttpMethod.GET)
                                && route.path().equals(path)))
                .flatMap(route -> Stream.ofNullable(route.reader()))
                .findFirst();
    }

    /** Awaits. Missing where the read fails, since the write then meets the same fault and says so itself. */
    static JsonNode read(Function<Call, Object> reader, Call call) {
        JsonNode shown;
        try {
            shown = Json.MAPPER.valueToTree(reader.apply(call));
        } catch (Refusal | Outage | SqlFault e) {
            return MissingNode.getInstance();
        }
        if (!shown.has("items")) {
            return shown;
        }
        List<String> named = ChangeDetails.pathValues(call);
        return shown.path("items")
                .valueStream()
                .filter(item ->
                        named.contains(item.path(item.has("id") ? "id" : "name").asText()))
                .findFirst()
                .orElse(MissingNode.getInstance());
    }
}
