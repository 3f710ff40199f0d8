/** Who may do what. */
@NullMarked
package io.seckill.console.staff;

import org.jspecify.annotations.NullMarked;
