/** What mail, SMS and webhooks share in MySQL: events, the log of deliveries, and the rounds in which they are sent. */
@NullMarked
package io.seckill.server.outbox;

import org.jspecify.annotations.NullMarked;
