/** The ways out of the shop: mail, SMS and signed posts, and the pace of each. It knows nothing of orders or accounts. */
@NullMarked
package io.seckill.server.channel;

import org.jspecify.annotations.NullMarked;
