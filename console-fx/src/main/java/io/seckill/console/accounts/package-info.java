/** The shop's money over a range of days. */
@NullMarked
package io.seckill.console.accounts;

import org.jspecify.annotations.NullMarked;
