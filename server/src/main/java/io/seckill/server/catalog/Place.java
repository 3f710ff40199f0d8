package io.seckill.server.catalog;

import io.seckill.model.Ids;

/** Where a product stands: in which article, how far down, and as which size and colour. */
record Place(long articleId, int position, Options options) {
    /** The place of a new product that is an article by itself, whose id will be its own. */
    static final Place ALONE = new Place(Ids.NONE, 0, Options.NONE);
}
