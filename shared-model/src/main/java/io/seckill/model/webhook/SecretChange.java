package io.seckill.model.webhook;

import io.seckill.model.Doc;
import io.seckill.model.Limit;
import io.seckill.model.WhenAbsent;

public record SecretChange(
        @Doc("How long the old secret holds beside the new one; 0 for one that has leaked")
        @Limit(max = 30 * 86_400)
        @WhenAbsent("86400")
        int overlapSeconds) {}
