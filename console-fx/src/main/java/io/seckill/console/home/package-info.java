/** The first screen: what is live, what is next, what needs a person, and a new shop's steps to its first sale. */
@NullMarked
package io.seckill.console.home;

import org.jspecify.annotations.NullMarked;
