package io.seckill.model.shop;

import io.seckill.model.Doc;

/** Colours for text that go with the shop's colour, each with a contrast of at least 4.5 to what it is read on. */
public record Palette(
        @Doc("On the shop's colour") String onColour,

        @Doc("The shop's colour, darkened as far as a light page needs")
        String onLight,

        @Doc("The shop's colour, lightened as far as a dark page needs")
        String onDark) {}
