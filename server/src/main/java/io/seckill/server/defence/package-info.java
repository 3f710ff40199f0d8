/** Turns bots, floods and overload away at the door. */
@NullMarked
package io.seckill.server.defence;

import org.jspecify.annotations.NullMarked;
