/** Orders and money as staff see them. */
@NullMarked
package io.seckill.model.report;

import org.jspecify.annotations.NullMarked;
