package io.seckill.model.report;

import io.seckill.model.Doc;
import io.seckill.model.ErrorCode;
import java.util.List;

/** Each order of a batch succeeds or fails by itself. */
public record BatchOutcome(
        @Doc("The orders that are now as asked, including those that already were")
        int done,

        List<Skipped> skipped) {

    public record Skipped(String orderId, ErrorCode code, String detail) {}
}
