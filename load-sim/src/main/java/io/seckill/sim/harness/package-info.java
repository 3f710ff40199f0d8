/** What the benchmark and the drill share: nodes as child processes, and the ways in that only their owner has. */
@NullMarked
package io.seckill.sim.harness;

import org.jspecify.annotations.NullMarked;
