/** The schema and its migrations. */
@NullMarked
package io.seckill.db;

import org.jspecify.annotations.NullMarked;
