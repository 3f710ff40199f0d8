/** Runs a crowd through injected faults, and judges the outcome from the clients' own history and the SQL tables. */
@NullMarked
package io.seckill.sim.drill;

import org.jspecify.annotations.NullMarked;
