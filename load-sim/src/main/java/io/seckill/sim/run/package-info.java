/** Runs crowds against rehearsals, and works out what they show. */
@NullMarked
package io.seckill.sim.run;

import org.jspecify.annotations.NullMarked;
