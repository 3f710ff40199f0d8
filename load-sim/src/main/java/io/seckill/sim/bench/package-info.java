/** {@code seckill bench}: drives a private node with wrk, and sets each figure beside a yardstick from the same run. */
@NullMarked
package io.seckill.sim.bench;

import org.jspecify.annotations.NullMarked;
