/** Stand-ins for outside services. They share no code with the server, so that each checks the other. */
@NullMarked
package io.seckill.standin;

import org.jspecify.annotations.NullMarked;
