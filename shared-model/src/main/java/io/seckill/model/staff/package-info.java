/** Staff, API keys and the change log. */
@NullMarked
package io.seckill.model.staff;

import org.jspecify.annotations.NullMarked;
