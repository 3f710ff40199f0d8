package io.seckill.server.catalog;

import io.seckill.model.client.ProductsApi;
import io.seckill.server.platform.Sql;
import io.seckill.server.token.Secrets;

/** A picture that is fit to be served, named by its hash. */
public final class Picture {
    public static final int MAX_BYTES = ProductsApi.MAX_PICTURE_BYTES;

    private static final int NAME_DIGITS = 32;

    private final String name;
    private final byte[] bytes;

    private Picture(String name, byte[] bytes) {
        this.name = name;
        this.bytes = bytes;
    }

    /** Makes an upload upright, small and free of metadata, and refuses whatever is not a picture. Awaits. */
    public static Picture checked(byte[] upload) {
        Darkroom.Print print = Darkroom.develop(upload);
        return new Picture(
                Secrets.sha256(print.bytes()).substring(0, NAME_DIGITS) + "." + print.format(), print.bytes());
    }

    public String name() {
        return name;
    }

    public String url() {
        return Pictures.PATH + name;
    }

    /** Call it in the transaction that starts to use the picture. */
    public void store(Sql sql) {
        sql.update("INSERT INTO pictures VALUES (?, ?, TRUE) ON DUPLICATE KEY UPDATE name = name", name, bytes);
    }

    /** Deletes a picture unless an article or a stored setting still names it. */
    public static void release(Sql sql, String name) {
        // Waits for anyone who is starting to use the same picture.
        sql.number("SELECT 1 FROM pictures WHERE name = ? FOR UPDATE", name);
        long uses = sql.number(
                "SELECT EXISTS (SELECT 1 FROM article_pictures WHERE picture = ?)"
                        + " OR EXISTS (SELECT 1 FROM settings WHERE INSTR(content, ?) > 0)",
                name,
                name);
        if (uses == 0) {
            sql.update("DELETE FROM pictures WHERE name = ?", name);
        }
    }
}
