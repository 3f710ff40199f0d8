/** Staff accounts, API keys, and the log of who changed what. */
@NullMarked
package io.seckill.server.staff;

import org.jspecify.annotations.NullMarked;
