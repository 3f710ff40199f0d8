/** Spreadsheets that merchants import. */
@NullMarked
package io.seckill.model.file;

import org.jspecify.annotations.NullMarked;
