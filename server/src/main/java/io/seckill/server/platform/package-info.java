/** What every feature stands on: settings, the clock, ids, MySQL, Redis, signing and batching. */
@NullMarked
package io.seckill.server.platform;

import org.jspecify.annotations.NullMarked;
