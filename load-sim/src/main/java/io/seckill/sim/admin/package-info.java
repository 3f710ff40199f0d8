/** The server under test: signing in, opening rehearsals and checking their books. */
@NullMarked
package io.seckill.sim.admin;

import org.jspecify.annotations.NullMarked;
