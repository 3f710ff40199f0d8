/** The timeline of campaigns, slots and sales, and the editor of a sale. */
@NullMarked
package io.seckill.console.schedule;

import org.jspecify.annotations.NullMarked;
