/** Drawing a sale's entries once it has closed, and publishing all that is needed to check the result. */
@NullMarked
package io.seckill.server.draw;

import org.jspecify.annotations.NullMarked;
