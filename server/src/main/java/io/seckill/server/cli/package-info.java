/** The command line behind the {@code seckill} launcher. */
@NullMarked
package io.seckill.server.cli;

import org.jspecify.annotations.NullMarked;
