/** The built-in payment providers: their keys, their mode and a test of the connection. */
@NullMarked
package io.seckill.console.providers;

import org.jspecify.annotations.NullMarked;
