/** A stand-in for WeChat Pay v3, and for the sign-in that names a payer. */
@NullMarked
package io.seckill.standin.wechat;

import org.jspecify.annotations.NullMarked;
