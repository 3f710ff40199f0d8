/** Puts the features together into one running node. */
@NullMarked
package io.seckill.server.node;

import org.jspecify.annotations.NullMarked;
