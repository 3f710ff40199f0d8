/** Captchas: a sum in a picture, or proof of work. Each is for one shopper and one sale, and has one try. */
@NullMarked
package io.seckill.server.captcha;

import org.jspecify.annotations.NullMarked;
