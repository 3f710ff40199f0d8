/** What dealings with a merchant's other systems share: URLs, signatures and amounts. */
@NullMarked
package io.seckill.server.partner;

import org.jspecify.annotations.NullMarked;
