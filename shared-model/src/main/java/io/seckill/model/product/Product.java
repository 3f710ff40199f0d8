package io.seckill.model.product;

import io.seckill.model.Doc;
import org.jspecify.annotations.Nullable;

public record Product(
        String id,
        String sku,
        String name,
        String description,
        long priceMinor,
        String currency,

        @Doc("All unsold units, those frozen in sales included")
        int stock,

        @Doc("Units not frozen in a sale") int available,
        @Nullable String pictureUrl,
        boolean archived) {}
