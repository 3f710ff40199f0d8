/** Staff see which of a sale's orders look like one buyer's, and take them out of it. */
@NullMarked
package io.seckill.server.review;

import org.jspecify.annotations.NullMarked;
