package io.seckill.console.preflight;

record Check(String id, String title, Result result, String detail) {
    /** From best to worst. */
    enum Result {
        READY,
        ATTENTION,
        BLOCKED
    }
}
