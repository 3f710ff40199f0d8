/** What a node signs with its secret. The benchmark, which has its own node's secret, signs its crowd's passes too. */
@NullMarked
package io.seckill.model.signing;

import org.jspecify.annotations.NullMarked;
