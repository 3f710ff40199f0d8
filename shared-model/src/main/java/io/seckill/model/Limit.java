package io.seckill.model;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Bounds a field of a request: a number's value, a string's length or a list's size. The server enforces it and the
 * OpenAPI document states it. A string without one may have 1 to 255 characters.
 */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.RECORD_COMPONENT)
public @interface Limit {
    /** A million units at this price still fit a long, and the price fits a JavaScript number. */
    long MAX_MONEY_MINOR = 100_000_000_000L;

    long min() default 0;

    long max();
}
