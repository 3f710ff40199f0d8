/** Results as a table for the terminal and as a page of their own. */
@NullMarked
package io.seckill.sim.report;

import org.jspecify.annotations.NullMarked;
