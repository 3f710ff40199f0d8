/** Products, their pictures and their import from CSV. */
@NullMarked
package io.seckill.server.catalog;

import org.jspecify.annotations.NullMarked;
