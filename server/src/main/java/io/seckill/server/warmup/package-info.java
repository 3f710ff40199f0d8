/** Runs the purchase path before real shoppers do, since a sale is decided while a cold JVM is at its slowest. */
@NullMarked
package io.seckill.server.warmup;

import org.jspecify.annotations.NullMarked;
