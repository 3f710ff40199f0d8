package io.seckill.model.staff;

import io.seckill.model.Doc;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One change made through the admin API. */
public record LogEntry(
        String id,
        Instant at,
        @Doc("A member of staff or an API key") String actorId,
        String actorName,
        @Doc("Such as `POST /api/admin/sales/{id}/pause`") String route,
        @Doc("What the route does") String summary,
        @Doc("The ids that the call named or created") List<String> targets,

        @Doc("What was sent, without secrets or personal data")
        String details,

        @Doc("The HTTP status; from 500 up, the change may or may not have been made")
        int status,

        @Doc("The name of what was changed, or empty") String subject,

        @Doc("The first 60 values that changed, without secrets or personal data")
        List<FieldChange> changes) {

    public record FieldChange(
            @Doc("The size or other part of the subject that it belongs to, or empty")
            String part,

            @Doc("As the API names it") String field,

            @Doc("Null if it had no value, or if that is not known") @Nullable
            String before,

            @Nullable String after,
            @Doc("Of an amount") @Nullable String currency) {}

    /** For a change that has no values to show. */
    public LogEntry(
            String id,
            Instant at,
            String actorId,
            String actorName,
            String route,
            String summary,
            List<String> targets,
            String details,
            int status) {
        this(id, at, actorId, actorName, route, summary, targets, details, status, "", List.of());
    }
}
