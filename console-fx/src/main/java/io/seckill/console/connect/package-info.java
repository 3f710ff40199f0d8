/** Choosing a server and signing in. */
@NullMarked
package io.seckill.console.connect;

import org.jspecify.annotations.NullMarked;
