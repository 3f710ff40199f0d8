package io.seckill.model.sale;

import io.seckill.model.Doc;
import java.time.Instant;

public record Rehearsal(
        String id,
        String saleId,
        int stock,
        int shoppers,
        Pipeline pipeline,
        @Doc("When it is deleted if nobody has done so") Instant endsAt) {}
