/** Alipay's page and mobile web payments, through its gateway. */
@NullMarked
package io.seckill.server.payment.alipay;

import org.jspecify.annotations.NullMarked;
