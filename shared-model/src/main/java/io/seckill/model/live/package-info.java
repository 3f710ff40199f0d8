/** Health, live counters and the installation's status. */
@NullMarked
package io.seckill.model.live;

import org.jspecify.annotations.NullMarked;
