/** Rate limits, bans, switches and the other defences that staff adjust. */
@NullMarked
package io.seckill.model.defence;

import org.jspecify.annotations.NullMarked;
