/** Backups on a schedule, and what a restored shop does before and after it is reopened. */
@NullMarked
package io.seckill.server.backup;

import org.jspecify.annotations.NullMarked;
