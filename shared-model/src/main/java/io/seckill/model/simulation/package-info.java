/** What the load simulator tells other programs: its progress lines, and the results that it keeps. */
@NullMarked
package io.seckill.model.simulation;

import org.jspecify.annotations.NullMarked;
