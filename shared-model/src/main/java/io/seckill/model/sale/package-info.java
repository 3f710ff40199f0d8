/** Sales, campaigns, rehearsals and their books. */
@NullMarked
package io.seckill.model.sale;

import org.jspecify.annotations.NullMarked;
