package io.seckill.model;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An error, as RFC 9457 describes it. */
@JsonInclude(JsonInclude.Include.NON_NULL)
public record Problem(
        String title,
        int status,
        @Doc("Stable: programs should decide by this") ErrorCode code,
        String detail,
        @Doc("The field or parameter at fault") @Nullable String field,
        @Doc("The faults of an imported file") @Nullable List<RowFault> errors) {

    public record RowFault(int row, @Nullable String column, String cause) {}

    public static Problem of(ErrorCode code, String detail, @Nullable String field) {
        return new Problem(code.title(), code.status(), code, detail, field, null);
    }
}
