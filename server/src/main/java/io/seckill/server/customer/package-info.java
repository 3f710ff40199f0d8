/** All that the shop knows of one shopper: staff's page of it, the shopper's copy, and the closing of their account. */
@NullMarked
package io.seckill.server.customer;

import org.jspecify.annotations.NullMarked;
