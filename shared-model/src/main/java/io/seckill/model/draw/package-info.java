/** A draw's public data, and the ranking that anyone can compute from it. */
@NullMarked
package io.seckill.model.draw;

import org.jspecify.annotations.NullMarked;
