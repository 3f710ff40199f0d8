/** Checks that a sale is ready to sell: its terms, the shop's set-up and the installation. */
@NullMarked
package io.seckill.server.preflight;

import org.jspecify.annotations.NullMarked;
