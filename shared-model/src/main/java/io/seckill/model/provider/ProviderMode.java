package io.seckill.model.provider;

public enum ProviderMode {
    /** A sandbox: no money moves. */
    TEST,
    LIVE
}
