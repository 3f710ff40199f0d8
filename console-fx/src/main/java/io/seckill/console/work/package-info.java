/** Calls made off the FX thread, and the loading, paging and failure states that follow from them. */
@NullMarked
package io.seckill.console.work;

import org.jspecify.annotations.NullMarked;
