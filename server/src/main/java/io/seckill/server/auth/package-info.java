/** Shoppers' accounts and every way of signing in: passwords, codes, single sign-on, sessions and their limits. */
@NullMarked
package io.seckill.server.auth;

import org.jspecify.annotations.NullMarked;
