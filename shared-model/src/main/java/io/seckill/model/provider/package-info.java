/** The built-in payment providers and their keys. */
@NullMarked
package io.seckill.model.provider;

import org.jspecify.annotations.NullMarked;
