package io.seckill.model;

import java.lang.reflect.Field;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;

/** Reads the {@link Doc} of an enum's constants. */
public final class Meanings {
    private Meanings() {}

    /** By each constant's name in JSON. One with no description is left out. */
    public static Map<String, String> of(Class<?> constants) {
        Map<String, String> meanings = new LinkedHashMap<>();
        for (Field field : constants.getFields()) {
            Doc doc = field.getAnnotation(Doc.class);
            if (doc != null) {
                meanings.put(field.getName().toLowerCase(Locale.ROOT), doc.value());
            }
        }
        return meanings;
    }
}
