package io.seckill.model.provider;

import io.seckill.model.Doc;
import org.jspecify.annotations.Nullable;

/** How a provider is set up. Its keys are never shown. */
public record ProviderSettings(
        ProviderName name,
        State state,

        @Doc("The merchant's account at the provider") @Nullable
        String account,

        @Nullable ProviderMode mode,
        @Nullable Integer callsPerSecond,
        @Doc("Where the provider sends its notices") String noticeUrl) {

    public enum State {
        NOT_SET_UP,
        READY,
        /** The shop's secret was replaced, so the keys must be entered again. */
        KEYS_UNREADABLE
    }
}
