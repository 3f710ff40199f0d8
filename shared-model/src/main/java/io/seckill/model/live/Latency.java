package io.seckill.model.live;

/** Time inside the server, from the nodes' merged histograms, at most 7% high. All 0 when there was no request. */
public record Latency(double p50Millis, double p90Millis, double p99Millis, double maxMillis) {}
