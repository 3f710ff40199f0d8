/** Running the load simulator as a child JVM, and showing what it found. */
@NullMarked
package io.seckill.console.simulation;

import org.jspecify.annotations.NullMarked;
