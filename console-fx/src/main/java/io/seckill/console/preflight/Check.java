package io.seckill.console.preflight;

import io.seckill.model.sale.Finding;
import org.jspecify.annotations.Nullable;

/** A line of the report. Its id is that of its check, with a number if the check has found more than one thing. */
record Check(
        String id,
        String title,
        Finding.Result result,
        String detail,
        @Nullable Fix fix) {}
