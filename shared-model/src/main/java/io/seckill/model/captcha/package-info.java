/** The captcha, and the purchase path that it earns. */
@NullMarked
package io.seckill.model.captcha;

import org.jspecify.annotations.NullMarked;
