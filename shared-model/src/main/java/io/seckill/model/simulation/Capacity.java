package io.seckill.model.simulation;

/**
 * What the {@code capacity} scenario found.
 *
 * @param shoppersPerSecond the last arrival rate that met the goal; 0 if none did
 * @param explanation the answer in a few sentences of English
 */
public record Capacity(int shoppersPerSecond, int goalP99Ms, String explanation) {}
