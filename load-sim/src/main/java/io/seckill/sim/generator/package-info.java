/** The child JVM that runs Gatling, and the lines that it exchanges with its parent. */
@NullMarked
package io.seckill.sim.generator;

import org.jspecify.annotations.NullMarked;
