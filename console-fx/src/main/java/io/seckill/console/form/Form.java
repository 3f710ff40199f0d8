package io.seckill.console.form;

import static io.seckill.console.text.Messages.tr;

import io.seckill.console.text.Formats;
import io.seckill.console.text.Messages;
import io.seckill.console.work.Failure;
import io.seckill.console.work.Runner;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import javafx.beans.property.ReadOnlyBooleanProperty;
import javafx.beans.property.ReadOnlyBooleanWrapper;
import javafx.beans.property.ReadOnlyStringProperty;
import javafx.beans.property.ReadOnlyStringWrapper;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import org.jspecify.annotations.Nullable;

/**
 * Fields and what can be done with them; with no fields, a confirmation. Any change checks every field in order, so a
 * parser may read the fields before its own. A form closes only on success or by the user's wish.
 */
public final class Form {
    /** A button. The last one is the main one. */
    public record Action(String id, String label, Runnable perform) {}

    private final Runner runner;
    private final String title;
    private final List<Field<?>> fields = new ArrayList<>();
    private final List<Action> actions = new ArrayList<>();
    private final List<Runnable> observers = new ArrayList<>();
    private final StringProperty description = new SimpleStringProperty("");
    private final ReadOnlyStringWrapper error = new ReadOnlyStringWrapper("");
    private final ReadOnlyBooleanWrapper busy = new ReadOnlyBooleanWrapper();
    private final ReadOnlyBooleanWrapper closed = new ReadOnlyBooleanWrapper();
    private Runnable rule = () -> {};
    private boolean dangerous;
    private boolean edited;

    public Form(Runner runner, String title) {
        this.runner = runner;
        this.title = title;
    }

    public <T> Entry<T> entry(String id, String label, @Nullable Object initial, Function<String, T> parser) {
        return add(new Entry<>(id, label, initial == null ? "" : initial.toString(), parser));
    }

    public Entry<String> text(String id, String label, @Nullable String initial, int maxLength) {
        return entry(id, label, initial, Parsers.text(maxLength));
    }

    public Entry<String> password(String id, String label) {
        return text(id, label, "", 256).look(Entry.Look.SECRET);
    }

    public Entry<Integer> whole(String id, String label, @Nullable Integer initial, int min, int max) {
        return entry(id, label, initial, Parsers.whole(min, max));
    }

    public Entry<Long> money(String id, String label, @Nullable Long minor, String currency) {
        String initial = minor == null ? null : Formats.amount(minor, currency);
        return entry(id, label, initial, typed -> Parsers.money(typed, currency));
    }

    public <T> Choice<T> choice(
            String id, String label, List<T> options, @Nullable T initial, Function<T, String> naming) {
        return add(new Choice<>(id, label, options, initial, naming));
    }

    public <E extends Enum<E>> Choice<E> choice(String id, String label, E initial) {
        return choice(id, label, List.of(initial.getDeclaringClass().getEnumConstants()), initial, Messages::label);
    }

    public Switch toggle(String id, String label, boolean initial) {
        return add(new Switch(id, label, initial));
    }

    public void remove(Field<?> field) {
        fields.remove(field);
    }

    /** Says what will happen. */
    public Form describe(String text) {
        description.set(text);
        return this;
    }

    /** Its action cannot be undone, so Enter does not take it unasked. */
    public Form dangerous() {
        dangerous = true;
        return this;
    }

    /** A condition on the whole form, tried when it is sent. It throws {@link Invalid}. */
    public void require(Runnable condition) {
        rule = condition;
    }

    public void onChange(Runnable observer) {
        observers.add(observer);
    }

    /** Adds the main action. The job runs off the FX thread, where it may read the fields' values. */
    public <T> Form action(String label, Runner.Job<T> job, Consumer<T> done) {
        return action("submit", label, () -> {}, job, done);
    }

    /** {@code first} runs before the fields are checked, for an action that has rules of its own. */
    public <T> Form action(String id, String label, Runnable first, Runner.Job<T> job, Consumer<T> done) {
        actions.add(new Action(id, label, () -> {
            if (!busy.get()) {
                first.run();
                send(job, done);
            }
        }));
        return this;
    }

    /** Adds a main action that has nothing to wait for. */
    public Form atOnce(String label, Runnable action) {
        actions.add(new Action("submit", label, () -> {
            if (ready()) {
                close();
                action.run();
            }
        }));
        return this;
    }

    /** Tells of an edit that is not that of one field. */
    public void changed() {
        edited = true;
        error.set("");
        check();
    }

    public Form step(String label, Runner.Step step, Runnable done) {
        return action(label, Runner.withoutResult(step), finished -> done.run());
    }

    public void submit() {
        actions.getLast().perform().run();
    }

    /** Tells whether every field is valid. */
    public boolean check() {
        boolean valid = true;
        for (Field<?> field : List.copyOf(fields)) {
            valid &= field.check();
        }
        observers.forEach(Runnable::run);
        return valid;
    }

    public void close() {
        closed.set(true);
    }

    private <T> void send(Runner.Job<T> job, Consumer<T> done) {
        if (!ready()) {
            return;
        }
        busy.set(true);
        runner.run(
                job,
                result -> {
                    busy.set(false);
                    close();
                    done.accept(result);
                },
                this::fail);
    }

    private boolean ready() {
        fields.forEach(Field::touch);
        error.set("");
        try {
            rule.run();
        } catch (Invalid e) {
            error.set(e.getMessage());
        }
        return check() && error.get().isEmpty();
    }

    private void fail(Failure failure) {
        busy.set(false);
        String culprit = failure.fieldId();
        fields.stream()
                .filter(field -> field.id().equals(culprit) && field.shown().get() && !closed.get())
                .findFirst()
                .ifPresentOrElse(
                        field -> field.refuse(failure.besideField()),
                        () -> error.set(
                                failure.unreachable()
                                        ? tr(
                                                "The server did not answer. Nothing here is lost; try again when it is back.")
                                        : failure.message()));
    }

    private <F extends Field<?>> F add(F field) {
        fields.add(field);
        field.input().subscribe((before, after) -> {
            field.touch();
            changed();
        });
        return field;
    }

    public String title() {
        return title;
    }

    public List<Field<?>> fields() {
        return List.copyOf(fields);
    }

    public List<Action> actions() {
        return List.copyOf(actions);
    }

    public boolean isDangerous() {
        return dangerous;
    }

    public boolean isEdited() {
        return edited;
    }

    public ReadOnlyStringProperty description() {
        return description;
    }

    public ReadOnlyStringProperty error() {
        return error.getReadOnlyProperty();
    }

    public ReadOnlyBooleanProperty busy() {
        return busy.getReadOnlyProperty();
    }

    public ReadOnlyBooleanProperty closed() {
        return closed.getReadOnlyProperty();
    }
}
