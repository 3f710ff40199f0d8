/** The books in MySQL. Every change to a sale's units or orders goes through {@link io.seckill.server.ledger.Books}. */
@NullMarked
package io.seckill.server.ledger;

import org.jspecify.annotations.NullMarked;
