/** The scheduled backups, and the reopening of a restored shop. */
@NullMarked
package io.seckill.console.backup;

import org.jspecify.annotations.NullMarked;
