/** The hidden purchase path: issued after the captcha, and checked with no call to anything. */
@NullMarked
package io.seckill.server.path;

import org.jspecify.annotations.NullMarked;
