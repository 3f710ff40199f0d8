package io.seckill.server.cli;

import io.seckill.model.product.NewProduct;
import java.awt.BasicStroke;
import java.awt.Color;
import java.awt.GradientPaint;
import java.awt.Graphics2D;
import java.awt.RenderingHints;
import java.awt.image.BufferedImage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Locale;
import javax.imageio.ImageIO;

/** The demo's products. Each draws its own picture, on a square of 100 by 100. */
enum DemoProduct {
    HEADPHONES(
            "Studio wireless headphones", "Noise cancelling, 40 hours on a charge, and folds flat.", 24_900, 0x4F46E5) {
        @Override
        void draw(Graphics2D pen) {
            pen.drawArc(28, 27, 44, 48, 0, 180);
            pen.fillRoundRect(23, 48, 9, 20, 7, 7);
            pen.fillRoundRect(68, 48, 9, 20, 7, 7);
            pen.setColor(ACCENT);
            pen.fillRoundRect(30, 45, 8, 27, 7, 7);
            pen.fillRoundRect(62, 45, 8, 27, 7, 7);
        }
    },
    CAMERA("Pocket instant camera", "Prints a photo in a minute. Comes with two packs of film.", 12_900, 0xE11D48) {
        @Override
        void draw(Graphics2D pen) {
            pen.fillRoundRect(22, 35, 56, 36, 9, 9);
            pen.fillRoundRect(40, 28, 20, 12, 5, 5);
            pen.setColor(Color.DARK_GRAY);
            pen.fillOval(37, 40, 26, 26);
            pen.setColor(ACCENT);
            pen.fillOval(44, 47, 12, 12);
            pen.fillRoundRect(67, 39, 7, 4, 2, 2);
        }
    },
    WATCH("Field watch, steel", "An automatic movement under sapphire glass, waterproof to 100 m.", 38_000, 0x0F766E) {
        @Override
        void draw(Graphics2D pen) {
            pen.setColor(ACCENT);
            pen.fillRoundRect(41, 21, 18, 58, 6, 6);
            pen.setColor(Color.WHITE);
            pen.fillOval(32, 32, 36, 36);
            pen.fillRoundRect(67, 47, 4, 6, 2, 2);
            pen.setColor(Color.DARK_GRAY);
            pen.setStroke(line(2));
            pen.drawPolyline(new int[] {43, 50, 60}, new int[] {45, 50, 41}, 3);
        }
    };

    private static final Color ACCENT = new Color(0xFCD34D);
    private static final int PIXELS = 800;
    private static final int STOCK = 1_000;

    private final String title;
    private final String description;
    private final long priceMinor;
    private final int background;

    DemoProduct(String title, String description, long priceMinor, int background) {
        this.title = title;
        this.description = description;
        this.priceMinor = priceMinor;
        this.background = background;
    }

    abstract void draw(Graphics2D pen);

    NewProduct terms() {
        return new NewProduct("demo-" + name().toLowerCase(Locale.ROOT), title, description, priceMinor, "USD", STOCK);
    }

    byte[] picture() {
        BufferedImage image = new BufferedImage(PIXELS, PIXELS, BufferedImage.TYPE_INT_RGB);
        Graphics2D pen = image.createGraphics();
        pen.setRenderingHint(RenderingHints.KEY_ANTIALIASING, RenderingHints.VALUE_ANTIALIAS_ON);
        pen.scale(PIXELS / 100.0, PIXELS / 100.0);
        Color color = new Color(background);
        pen.setPaint(new GradientPaint(0, 0, color.brighter(), 0, 100, color.darker()));
        pen.fillRect(0, 0, 100, 100);
        pen.setColor(Color.WHITE);
        pen.setStroke(line(5));
        draw(pen);
        pen.dispose();
        ByteArrayOutputStream png = new ByteArrayOutputStream();
        try {
            ImageIO.write(image, "png", png);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return png.toByteArray();
    }

    private static BasicStroke line(float width) {
        return new BasicStroke(width, BasicStroke.CAP_ROUND, BasicStroke.JOIN_ROUND);
    }
}
