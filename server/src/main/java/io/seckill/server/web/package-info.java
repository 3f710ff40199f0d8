/** Routes, how a request reaches one, the one error handler, and the OpenAPI document. */
@NullMarked
package io.seckill.server.web;

import org.jspecify.annotations.NullMarked;
