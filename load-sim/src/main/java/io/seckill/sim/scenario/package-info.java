/** The Gatling simulations. */
@NullMarked
package io.seckill.sim.scenario;

import org.jspecify.annotations.NullMarked;
