/** Scheduled backups, and a restored shop's way back to selling. */
@NullMarked
package io.seckill.model.backup;

import org.jspecify.annotations.NullMarked;
