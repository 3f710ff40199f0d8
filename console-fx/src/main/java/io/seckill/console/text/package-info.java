/** The console's words in each language, and numbers, money and times by locale. */
@NullMarked
package io.seckill.console.text;

import org.jspecify.annotations.NullMarked;
