/** Turns the outbox's events into mail and SMS for shoppers, and tells staff of troubles. */
@NullMarked
package io.seckill.server.notice;

import org.jspecify.annotations.NullMarked;
