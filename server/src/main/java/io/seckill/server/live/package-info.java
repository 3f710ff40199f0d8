/** Health, live counters, status and metrics. */
@NullMarked
package io.seckill.server.live;

import org.jspecify.annotations.NullMarked;
