package io.seckill.model.staff;

import io.seckill.model.Doc;
import java.time.Instant;
import java.util.List;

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
        int status) {}
