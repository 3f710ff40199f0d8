package io.seckill.model.simulation;

/**
 * One second of a run.
 *
 * @param second counted from 1
 * @param answers right answers, "sold out" among them: this second's QPS
 * @param won purchases accepted
 * @param shed answers of 429 or 503
 */
public record Second(int second, long answers, long won, long shed, long errors, double p50Ms, double p99Ms) {}
