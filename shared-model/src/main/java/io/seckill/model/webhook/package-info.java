/** Webhook endpoints, their messages and their log. */
@NullMarked
package io.seckill.model.webhook;

import org.jspecify.annotations.NullMarked;
