/** Orders that look like one buyer's, and their removal from a sale. */
@NullMarked
package io.seckill.model.review;

import org.jspecify.annotations.NullMarked;
