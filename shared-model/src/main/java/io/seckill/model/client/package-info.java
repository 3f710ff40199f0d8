/** The typed client of the admin API. */
@NullMarked
package io.seckill.model.client;

import org.jspecify.annotations.NullMarked;
