/** WeChat Pay v3: Native, H5 and JSAPI. */
@NullMarked
package io.seckill.server.payment.wechat;

import org.jspecify.annotations.NullMarked;
