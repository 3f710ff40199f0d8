/** What the screens of one signed-in user share. */
@NullMarked
package io.seckill.console.session;

import org.jspecify.annotations.NullMarked;
