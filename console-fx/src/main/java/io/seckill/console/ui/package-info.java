/** The parts that every screen is built from. */
@NullMarked
package io.seckill.console.ui;

import org.jspecify.annotations.NullMarked;
