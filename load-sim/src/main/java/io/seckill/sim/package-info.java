/** The {@code simulate} command line. */
@NullMarked
package io.seckill.sim;

import org.jspecify.annotations.NullMarked;
