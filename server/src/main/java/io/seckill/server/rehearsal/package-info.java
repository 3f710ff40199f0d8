/** Hidden sales with generated shoppers, run through the same code as real ones. */
@NullMarked
package io.seckill.server.rehearsal;

import org.jspecify.annotations.NullMarked;
