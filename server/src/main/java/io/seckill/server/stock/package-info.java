/** The gate in Redis that decides purchases, each node's view of it, and its upkeep from the ledger. */
@NullMarked
package io.seckill.server.stock;

import org.jspecify.annotations.NullMarked;
