package io.seckill.model.backup;

import io.seckill.model.Doc;
import io.seckill.model.provider.ProviderName;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** How far a provider's own list of transactions has been read since the backup. */
public record ProviderList(
        ProviderName provider,
        @Nullable Instant readUntil,

        @Doc("Why the rest could not be read. It is tried again by itself") @Nullable
        String failure) {}
