package io.seckill.server.staff;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import io.seckill.model.product.Product;
import io.seckill.model.staff.LogEntry.FieldChange;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Compares what a write was about with what was sent and what came of it. Each has had its secrets hidden. */
final class ChangeStory {
    private static final int MAX_CHANGES = 60;
    private static final int MAX_VALUE = 200;
    private static final List<String> NAMES = List.of("name", "username", "route", "target", "url");

    /** What writes change without naming it. Counts that move by themselves, such as what is left, are not here. */
    private static final Set<String> OUTCOMES =
            Set.of("state", "stock", "archived", "pictureUrls", "perSecond", "burst");

    private static final List<String> IMPORT_COUNTS = List.of("created", "updated", "unchanged");

    private final List<FieldChange> changes = new ArrayList<>();
    private final Set<String> sentFields = new HashSet<>();

    private ChangeStory() {}

    static String subject(JsonNode before, JsonNode answer) {
        JsonNode subject = name(answer).isEmpty() ? before : answer;
        return part(subject).isEmpty() ? name(subject) : name(subject) + " · " + part(subject);
    }

    /** Where the answer is not the subject again, or not known, what was sent stands for it. */
    static List<FieldChange> changes(JsonNode before, JsonNode sent, JsonNode answer) {
        ChangeStory story = new ChangeStory();
        boolean isSubject = before.isObject()
                && answer.isObject()
                && before.path("id").equals(answer.path("id"))
                && before.propertyStream().allMatch(field -> answer.has(field.getKey()));
        story.gather(sent);
        if (sent.isMissingNode() && answer.has("imported")) {
            IMPORT_COUNTS.forEach(count -> story.add(new FieldChange("", count, null, text(answer.path(count)), null)));
        }
        story.compare(
                "",
                "",
                isSubject || !answer.has("id") ? before : MissingNode.getInstance(),
                isSubject ? answer : sent,
                answer.findPath("currency").asText(before.findPath("currency").textValue()));
        return List.copyOf(story.changes);
    }

    private void gather(JsonNode sent) {
        sent.fieldNames().forEachRemaining(sentFields::add);
        sent.forEach(this::gather);
    }

    private void compare(String part, String field, JsonNode before, JsonNode after, @Nullable String currency) {
        if (after.isObject()) {
            String own = after.path("currency").asText(currency);
            after.properties()
                    .forEach(
                            child -> compare(part, child.getKey(), before.path(child.getKey()), child.getValue(), own));
        } else if (after.path(0).isObject()
                || (after.isArray() && before.path(0).isObject())) {
            compareItems(field, before, after, currency);
        } else if ((sentFields.contains(field) || OUTCOMES.contains(field)) && !field.matches("id|(?!order).*Ids?")) {
            String old =
                    field.equals("pictureUrls") && before.isArray() ? Integer.toString(before.size()) : text(before);
            String now = field.equals("pictureUrls") ? Integer.toString(after.size()) : text(after);
            // Two hidden values may differ.
            if (!Objects.equals(old, now) || (ChangeDetails.HIDDEN.equals(after) && sentFields.contains(field))) {
                add(new FieldChange(part, field, cut(old), cut(now), field.endsWith("Minor") ? currency : null));
            }
        }
    }

    private void compareItems(String field, JsonNode before, JsonNode after, @Nullable String currency) {
        for (JsonNode item : after) {
            JsonNode old = before.valueStream()
                    .filter(other -> key(other).equals(key(item)))
                    .findFirst()
                    .orElse(MissingNode.getInstance());
            compare(label(item), field, old, item, currency);
        }
        before.valueStream()
                .filter(old -> after.valueStream().noneMatch(item -> key(old).equals(key(item))))
                .forEach(old -> add(new FieldChange("", field, cut(label(old)), null, null)));
    }

    /** A value that changes alike in every size, as an article's name does, is told once. */
    private void add(FieldChange change) {
        boolean isTold = change.field().matches("name|description|pictureUrls")
                && changes.stream()
                        .anyMatch(told ->
                                told.field().equals(change.field()) && Objects.equals(told.after(), change.after()));
        if (!isTold && changes.size() < MAX_CHANGES) {
            changes.add(change);
        }
    }

    private static String key(JsonNode item) {
        return item.path("id").asText(label(item));
    }

    private static String label(JsonNode item) {
        return part(item).isEmpty() ? name(item) : part(item);
    }

    private static String name(JsonNode thing) {
        return NAMES.stream()
                .map(thing::path)
                .filter(JsonNode::isTextual)
                .map(JsonNode::asText)
                .findFirst()
                .orElse("");
    }

    private static String part(JsonNode thing) {
        // A shop has a colour too.
        return thing.path("option")
                .asText(
                        thing.has("sku")
                                ? Product.option(
                                        thing.path("size").asText(""),
                                        thing.path("colour").asText(""))
                                : "");
    }

    private static @Nullable String text(JsonNode value) {
        String text = value.isArray()
                ? value.valueStream().map(JsonNode::asText).collect(Collectors.joining(", "))
                : value.asText("");
        return text.isEmpty() ? null : text;
    }

    private static @Nullable String cut(@Nullable String text) {
        return text == null || text.codePointCount(0, text.length()) <= MAX_VALUE
                ? text
                : text.substring(0, text.offsetByCodePoints(0, MAX_VALUE)) + "…";
    }
}
