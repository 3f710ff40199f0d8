/** Planning and running sales and campaigns, and each node's copy of them for shoppers to read. */
@NullMarked
package io.seckill.server.sale;

import org.jspecify.annotations.NullMarked;
