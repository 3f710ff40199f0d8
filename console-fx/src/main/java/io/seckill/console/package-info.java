/** The desktop console's entry point. */
@NullMarked
package io.seckill.console;

import org.jspecify.annotations.NullMarked;
