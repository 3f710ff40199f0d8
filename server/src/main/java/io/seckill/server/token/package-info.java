/** Access tokens: issuing them, and checking them without leaving the event loop. */
@NullMarked
package io.seckill.server.token;

import org.jspecify.annotations.NullMarked;
