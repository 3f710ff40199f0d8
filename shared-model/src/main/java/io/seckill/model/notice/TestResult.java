package io.seckill.model.notice;

import io.seckill.model.Doc;
import org.jspecify.annotations.Nullable;

public record TestResult(
        boolean sent,
        @Doc("Why not, in the server's own words") @Nullable String error) {}
