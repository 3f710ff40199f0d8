/** What staff read about orders and money: search, exports and statements. */
@NullMarked
package io.seckill.server.report;

import org.jspecify.annotations.NullMarked;
