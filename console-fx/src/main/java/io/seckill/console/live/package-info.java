/** One sale as it runs or as it ran, and the commands that steer it. */
@NullMarked
package io.seckill.console.live;

import org.jspecify.annotations.NullMarked;
