/** A mail server on loopback that can be slow, refuse and die, and that keeps its own books. */
@NullMarked
package io.seckill.standin.mail;

import org.jspecify.annotations.NullMarked;
