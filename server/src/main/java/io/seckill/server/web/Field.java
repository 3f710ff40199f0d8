package io.seckill.server.web;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.JsonNode;
import io.seckill.model.Doc;
import io.seckill.model.Json;
import io.seckill.model.Limit;
import io.seckill.model.WhenAbsent;
import java.lang.reflect.RecordComponent;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** A component of an API record, as both the body reader and the OpenAPI document understand it. */
record Field(
        String name,
        JavaType type,
        boolean nullable,
        @Nullable JsonNode whenAbsent,
        @Nullable Limit limit,
        @Nullable String doc) {
    private static final int MAX_TEXT_LENGTH = 255;
    private static final Map<JavaType, List<Field>> CACHE = new ConcurrentHashMap<>();

    static List<Field> of(JavaType record) {
        return CACHE.computeIfAbsent(
                record,
                type -> Arrays.stream(type.getRawClass().getRecordComponents())
                        .map(component -> of(component, type))
                        .toList());
    }

    private static Field of(RecordComponent component, JavaType owner) {
        WhenAbsent whenAbsent = component.getAnnotation(WhenAbsent.class);
        Doc doc = component.getAnnotation(Doc.class);
        // For a name that Java reserves.
        JsonProperty renamed = component.getAccessor().getAnnotation(JsonProperty.class);
        return new Field(
                renamed == null ? component.getName() : renamed.value(),
                Json.MAPPER.getTypeFactory().resolveMemberType(component.getGenericType(), owner.getBindings()),
                component.getAnnotatedType().isAnnotationPresent(Nullable.class),
                whenAbsent == null ? null : Json.read(whenAbsent.value(), JsonNode.class),
                component.getAnnotation(Limit.class),
                doc == null ? null : doc.value());
    }

    static boolean isWhole(JavaType type) {
        return isInt(type) || type.hasRawClass(long.class) || type.hasRawClass(Long.class);
    }

    static boolean isInt(JavaType type) {
        return type.hasRawClass(int.class) || type.hasRawClass(Integer.class);
    }

    static boolean isBoolean(JavaType type) {
        return type.hasRawClass(boolean.class) || type.hasRawClass(Boolean.class);
    }

    static boolean isFraction(JavaType type) {
        return type.hasRawClass(double.class) || type.hasRawClass(Double.class);
    }

    static List<String> constants(JavaType type) {
        return Arrays.stream(type.getRawClass().getEnumConstants())
                .map(constant -> Json.name((Enum<?>) constant))
                .toList();
    }

    static long minLength(@Nullable Limit limit) {
        return limit == null ? 1 : limit.min();
    }

    static long maxLength(@Nullable Limit limit) {
        return limit == null ? MAX_TEXT_LENGTH : limit.max();
    }
}
