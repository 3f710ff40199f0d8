/** Orders that look like one buyer's, and taking them out of a sale. */
@NullMarked
package io.seckill.console.review;

import org.jspecify.annotations.NullMarked;
