/** A stand-in for Alipay's page and mobile web payments. */
@NullMarked
package io.seckill.standin.alipay;

import org.jspecify.annotations.NullMarked;
