/** Where the shop delivers, for how much, and with what tax. */
@NullMarked
package io.seckill.console.zones;

import org.jspecify.annotations.NullMarked;
