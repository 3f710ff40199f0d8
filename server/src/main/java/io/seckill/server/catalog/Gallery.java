package io.seckill.server.catalog;

import io.seckill.model.ErrorCode;
import io.seckill.model.product.Article;
import io.seckill.server.platform.Refusal;
import io.seckill.server.platform.Sql;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The names of an article's pictures, in their order. Its variants must be locked. */
final class Gallery {
    private Gallery() {}

    static List<String> of(Sql sql, long articleId) {
        return sql.list(
                "SELECT picture FROM article_pictures WHERE article_id = ? ORDER BY position",
                row -> row.getString(1),
                articleId);
    }

    /** A picture that is named twice keeps its first place, and one that nothing uses any more is deleted. */
    static void set(Sql sql, long articleId, List<String> wanted) {
        List<String> names = wanted.stream().distinct().toList();
        if (names.size() > Article.MAX_PICTURES) {
            throw new Refusal(
                    ErrorCode.WRONG_STATE,
                    "An article may have at most " + Article.MAX_PICTURES + " pictures; remove one first");
        }
        List<String> before = of(sql, articleId);
        sql.update("DELETE FROM article_pictures WHERE article_id = ?", articleId);
        sql.insertAll(
                "INSERT INTO article_pictures",
                IntStream.range(0, names.size())
                        .mapToObj(i -> new Object[] {articleId, i, names.get(i)})
                        .toList(),
                "");
        before.stream().filter(name -> !names.contains(name)).forEach(name -> Picture.release(sql, name));
    }

    /** An article whose last variant has moved hands its pictures on, as far as they fit. Gives the products that show them now. */
    static List<Long> follow(Sql sql, long fromArticleId, long toArticleId) {
        if (!Articles.variantIds(sql, fromArticleId).isEmpty()) {
            return List.of();
        }
        set(
                sql,
                toArticleId,
                Stream.concat(of(sql, toArticleId).stream(), of(sql, fromArticleId).stream())
                        .distinct()
                        .limit(Article.MAX_PICTURES)
                        .toList());
        set(sql, fromArticleId, List.of());
        return Articles.variantIds(sql, toArticleId);
    }
}
