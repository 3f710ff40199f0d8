/** What the stand-ins for all payment providers have in common. */
@NullMarked
package io.seckill.standin.payment;

import org.jspecify.annotations.NullMarked;
