/** One shopper's page: who they are, what they ordered and were told, their ban and staff's note. */
@NullMarked
package io.seckill.console.customers;

import org.jspecify.annotations.NullMarked;
