/** The backup file: writing it from a ledger that is in use, and loading it into an empty database. */
@NullMarked
package io.seckill.db.backup;

import org.jspecify.annotations.NullMarked;
