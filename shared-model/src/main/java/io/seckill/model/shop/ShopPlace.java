package io.seckill.model.shop;

import io.seckill.model.Doc;
import io.seckill.model.Limit;
import org.jspecify.annotations.Nullable;

/** Where the shop is. A field is null until it has been stated, and an edit leaves a null one as it is. */
public record ShopPlace(
        @Doc("The country, such as DE, in which a number without a + is read") @Limit(min = 2, max = 2) @Nullable
        String phoneRegion,

        @Doc("Where shoppers reach the shop. Links back from the checkout start with it")
        @Limit(min = 1, max = 2000)
        @Nullable
        String publicUrl,

        @Doc("Such as Europe/Berlin. Accounts count days in it and mail gives times in it; UTC until it is stated")
        @Limit(min = 1, max = 60)
        @Nullable
        String timeZone) {}
