package io.seckill.server.captcha;

import static java.util.Objects.requireNonNull;

import java.util.Map;

/** The captcha's own characters, as pen strokes on a grid 10 wide and 16 high, so that it needs no font. */
final class Glyphs {
    static final float WIDTH = 10;
    static final float HEIGHT = 16;

    private static final Map<Character, float[][]> STROKES = Map.ofEntries(
            glyph('0', "5,0 2,1.2 .5,5 .5,11 2,14.8 5,16 8,14.8 9.5,11 9.5,5 8,1.2 5,0"),
            glyph('1', "2,3.5 5.5,0 5.5,16", "2,16 9,16"),
            glyph('2', ".8,3.5 2.3,.8 5,0 8,1 9.2,4 8,7.2 .5,16 9.8,16"),
            glyph('3', "1,2 4.5,0 8,1 8.8,4 7.3,6.7 4,7.6 7.8,8.6 9.5,11.8 8,15 4.5,16 .5,14"),
            glyph('4', "7.5,16 7.5,0 0,11 10,11"),
            glyph('5', "9,0 2,0 1.2,7 5,6 8.2,7.3 9.5,11 8,14.8 4.5,16 .5,14.2"),
            glyph('6', "8,0 4.5,1 1.8,4.3 .5,10 1.8,14.6 5,16 8.2,14.8 9.5,11.3 8.2,8 5,6.8 .8,9"),
            glyph('7', ".3,0 9.7,0 3.5,16"),
            glyph('8', "5,7.4 2,6 1.2,3.5 2.4,.9 5,0 7.6,.9 8.8,3.5 8,6 1.6,9 .5,12 2,15 5,16 8,15 9.5,12 8.4,9 5,7.4"),
            glyph('9', "2,16 5.5,15 8.2,11.7 9.5,6 8.2,1.4 5,0 1.8,1.2 .5,4.7 1.8,8 5,9.2 9.2,7"),
            glyph('+', ".5,8 9.5,8", "5,3.5 5,12.5"),
            glyph('-', "1,8 9,8"),
            glyph('=', "1,5.5 9,5.5", "1,10.5 9,10.5"));

    private Glyphs() {}

    /** Each stroke is x, y, x, y and so on. */
    static float[][] of(char character) {
        return requireNonNull(STROKES.get(character));
    }

    private static Map.Entry<Character, float[][]> glyph(char character, String... strokes) {
        float[][] points = new float[strokes.length][];
        for (int i = 0; i < strokes.length; i++) {
            String[] numbers = strokes[i].split("[ ,]", -1);
            points[i] = new float[numbers.length];
            for (int j = 0; j < numbers.length; j++) {
                points[i][j] = Float.parseFloat(numbers[j]);
            }
        }
        return Map.entry(character, points);
    }
}
