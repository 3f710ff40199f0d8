/** Forms as view models: fields that are checked as they change, and actions that keep them on failure. */
@NullMarked
package io.seckill.console.form;

import org.jspecify.annotations.NullMarked;
