package io.seckill.server.captcha;

import java.util.random.RandomGenerator;

/** Draws a sum by hand, as it were: each character is sized, slanted, placed and shaken afresh, among stray marks. */
final class SumPicture {
    private static final int WIDTH = 180;
    private static final int HEIGHT = 60;
    private static final int MARGIN = 8;
    private static final int STRAY_LINES = 2;
    private static final int STRAY_STEP = 12;
    private static final int SPECKS = 40;

    private final Canvas canvas = new Canvas(WIDTH, HEIGHT);
    private final RandomGenerator random;

    private SumPicture(RandomGenerator random) {
        this.random = random;
    }

    static byte[] draw(String text, RandomGenerator random) {
        SumPicture picture = new SumPicture(random);
        float cell = (WIDTH - 2f * MARGIN) / text.length();
        for (int i = 0; i < text.length(); i++) {
            picture.character(text.charAt(i), MARGIN + cell * (i + 0.5f) + picture.about(2));
        }
        for (int i = 0; i < STRAY_LINES; i++) {
            picture.strayLine();
        }
        for (int i = 0; i < SPECKS; i++) {
            float x = random.nextFloat(WIDTH);
            float y = random.nextFloat(HEIGHT);
            picture.canvas.line(x, y, x + picture.about(2), y + picture.about(2), 0.6f);
        }
        return picture.canvas.png();
    }

    private void character(char character, float centreX) {
        float centreY = HEIGHT / 2f + about(6);
        float scaleX = 1.85f + about(0.2f);
        float scaleY = 2.1f + about(0.3f);
        // A plus that leans far would read as a times sign.
        float lean = Character.isDigit(character) ? 0.28f : 0.12f;
        float slant = about(lean);
        float tilt = about(lean);
        float radius = 1.6f + about(0.2f);
        for (float[] stroke : Glyphs.of(character)) {
            float lastX = 0;
            float lastY = 0;
            for (int i = 0; i < stroke.length; i += 2) {
                float across = (stroke[i] - Glyphs.WIDTH / 2 + about(0.35f)) * scaleX;
                float down = (stroke[i + 1] - Glyphs.HEIGHT / 2 + about(0.35f)) * scaleY;
                float x = centreX + across + slant * down;
                float y = centreY + down + tilt * across;
                if (i > 0) {
                    canvas.line(lastX, lastY, x, y, radius);
                }
                lastX = x;
                lastY = y;
            }
        }
    }

    /** Thinner than the characters, and from edge to edge, so that it is not taken for part of one. */
    private void strayLine() {
        float y = random.nextFloat(10, HEIGHT - 10);
        float slope = about(5);
        for (int x = 0; x < WIDTH; x += STRAY_STEP) {
            slope += about(3) + (HEIGHT / 2f - y) / 12;
            canvas.line(x, y, x + STRAY_STEP, y + slope, 0.55f);
            y += slope;
        }
    }

    private float about(float most) {
        return (2 * random.nextFloat() - 1) * most;
    }
}
