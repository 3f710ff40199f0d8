/** What the shop sends: mail, SMS and webhooks. */
@NullMarked
package io.seckill.console.notices;

import org.jspecify.annotations.NullMarked;
