package io.seckill.model.product;

import io.seckill.model.Doc;
import io.seckill.model.Limit;
import java.util.List;

public record PictureOrder(
        @Doc("Some or all of the article's pictures; the others are removed") @Limit(max = Article.MAX_PICTURES)
        List<String> pictureUrls) {}
