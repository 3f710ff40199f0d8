/** The shoppers of one load generator, and the count of what they were answered. */
@NullMarked
package io.seckill.sim.crowd;

import org.jspecify.annotations.NullMarked;
