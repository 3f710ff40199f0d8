/** Whether a coming sale, and the installation that will run it, are ready. */
@NullMarked
package io.seckill.console.preflight;

import org.jspecify.annotations.NullMarked;
