/** Runs a crowd through injected faults, and judges the outcome from the clients' own history and the SQL tables. */
@NullMarked
package io.seckill.server.drill;

import org.jspecify.annotations.NullMarked;
