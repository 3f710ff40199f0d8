/** The pretend checkout of {@code --demo}: an example that knows nothing but the public protocol. */
@NullMarked
package io.seckill.server.democheckout;

import org.jspecify.annotations.NullMarked;
