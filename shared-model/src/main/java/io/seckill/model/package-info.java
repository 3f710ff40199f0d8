/** The API's records, enums and error codes, shared by the server and its clients. */
@NullMarked
package io.seckill.model;

import org.jspecify.annotations.NullMarked;
