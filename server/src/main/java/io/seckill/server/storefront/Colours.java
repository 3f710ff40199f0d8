package io.seckill.server.storefront;

import io.seckill.model.shop.Palette;
import io.seckill.server.platform.Refusal;
import java.util.Locale;
import java.util.regex.Pattern;

/** Keeps text readable whatever colour the merchant picks, by WCAG 2's measure of contrast. */
final class Colours {
    private static final Pattern HEX = Pattern.compile("#\\p{XDigit}{6}");
    private static final double READABLE = 4.5;
    private static final int BLACK = 0x000000;
    private static final int WHITE = 0xffffff;

    /** The darkest ground of the light theme and the lightest of the dark one, tints of the shop's colour included. */
    private static final int LIGHT_GROUND = 0xe0e0e0;

    private static final int DARK_GROUND = 0x303236;

    private Colours() {}

    static String checked(String colour) {
        if (!HEX.matcher(colour).matches()) {
            throw Refusal.badField("colour", "must be # and six hexadecimal digits, such as #1a5fb4");
        }
        return colour.toLowerCase(Locale.ROOT);
    }

    static Palette paletteOf(String colour) {
        int rgb = Integer.parseInt(colour.substring(1), 16);
        return new Palette(
                hex(contrast(rgb, WHITE) >= READABLE ? WHITE : BLACK),
                hex(readable(rgb, LIGHT_GROUND, BLACK)),
                hex(readable(rgb, DARK_GROUND, WHITE)));
    }

    private static int readable(int rgb, int ground, int towards) {
        int percent = 0;
        while (contrast(mix(rgb, towards, percent), ground) < READABLE) {
            percent++;
        }
        return mix(rgb, towards, percent);
    }

    private static int mix(int from, int to, int percent) {
        int mixed = 0;
        for (int shift = 0; shift <= 16; shift += 8) {
            mixed |= ((channel(from, shift) * (100 - percent) + channel(to, shift) * percent) / 100) << shift;
        }
        return mixed;
    }

    private static double contrast(int one, int other) {
        double ratio = (luminance(one) + 0.05) / (luminance(other) + 0.05);
        return Math.max(ratio, 1 / ratio);
    }

    private static double luminance(int rgb) {
        return 0.2126 * linear(channel(rgb, 16)) + 0.7152 * linear(channel(rgb, 8)) + 0.0722 * linear(channel(rgb, 0));
    }

    private static double linear(int channel) {
        double share = channel / 255.0;
        return share <= 0.04045 ? share / 12.92 : Math.pow((share + 0.055) / 1.055, 2.4);
    }

    private static int channel(int rgb, int shift) {
        return (rgb >> shift) & 0xff;
    }

    private static String hex(int rgb) {
        return "#%06x".formatted(rgb);
    }
}
