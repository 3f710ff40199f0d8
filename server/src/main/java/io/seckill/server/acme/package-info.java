/** How a live shop proves that its name is its own: certificates by ACME, and the files that others ask it to serve. */
@NullMarked
package io.seckill.server.acme;

import org.jspecify.annotations.NullMarked;
