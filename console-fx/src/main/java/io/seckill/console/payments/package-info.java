/** Money that goes back: what is owed, refunds, disputes, and the comparison with the providers. */
@NullMarked
package io.seckill.console.payments;

import org.jspecify.annotations.NullMarked;
