package io.seckill.model.backup;

import io.seckill.model.Doc;

public record Reopening(
        @Doc("Must be true: the shop that the backup came from is stopped for good, and so is every other copy")
        boolean oldShopIsGone) {}
