/** Tells the merchant's systems of the ledger's events, at a pace that leaves the sale alone. */
@NullMarked
package io.seckill.server.webhook;

import org.jspecify.annotations.NullMarked;
