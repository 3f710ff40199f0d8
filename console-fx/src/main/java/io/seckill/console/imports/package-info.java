/** Importing a spreadsheet of any kind: its encoding, its columns, a preview and its faults by row. */
@NullMarked
package io.seckill.console.imports;

import org.jspecify.annotations.NullMarked;
