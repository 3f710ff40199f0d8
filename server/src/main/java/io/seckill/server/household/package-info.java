/** What makes two orders one household's, and the limit on it. Pure functions, like the rules of the books. */
@NullMarked
package io.seckill.server.household;

import org.jspecify.annotations.NullMarked;
