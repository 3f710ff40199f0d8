/** The window, its navigation, and the wiring of the screens. */
@NullMarked
package io.seckill.console.shell;

import org.jspecify.annotations.NullMarked;
