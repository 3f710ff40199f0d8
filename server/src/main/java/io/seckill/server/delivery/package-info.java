/** Shoppers' addresses and invoice details, dispatch, and the erasure of personal data. */
@NullMarked
package io.seckill.server.delivery;

import org.jspecify.annotations.NullMarked;
