/** Mail and SMS: how they are set up, and what was sent. */
@NullMarked
package io.seckill.model.notice;

import org.jspecify.annotations.NullMarked;
