/** Shoppers' accounts, and the ways into them. */
@NullMarked
package io.seckill.model.account;

import org.jspecify.annotations.NullMarked;
