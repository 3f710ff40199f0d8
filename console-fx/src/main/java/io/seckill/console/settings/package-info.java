/** The shop and its checkout, webhooks, staff, API keys and the change log. */
@NullMarked
package io.seckill.console.settings;

import org.jspecify.annotations.NullMarked;
