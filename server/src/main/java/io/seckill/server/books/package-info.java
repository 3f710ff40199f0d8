/**
 * The rules of the books, each written once. A rule is a pure function of a sale's state, a command and the time, and
 * gives the changes for the ledger to store.
 */
@NullMarked
package io.seckill.server.books;

import org.jspecify.annotations.NullMarked;
