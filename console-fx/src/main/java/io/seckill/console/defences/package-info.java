/** Rate limits, bans, degrade switches and the thresholds for shedding load. */
@NullMarked
package io.seckill.console.defences;

import org.jspecify.annotations.NullMarked;
