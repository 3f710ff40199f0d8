/** Reads the CSV and {@code .xlsx} files that merchants import, whatever they hold. */
@NullMarked
package io.seckill.server.spreadsheet;

import org.jspecify.annotations.NullMarked;
