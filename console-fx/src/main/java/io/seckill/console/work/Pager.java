package io.seckill.console.work;

import io.seckill.model.Page;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One page of a list at a time. The API's cursors only lead forward, so the way back is remembered. */
public final class Pager<T> {
    public interface Source<T> {
        Page<T> page(@Nullable String cursor);
    }

    /** A page with the list and the cursors that led to it. */
    public record Shown<T>(Page<T> page, Source<T> list, List<String> cursors) {}

    private final Loadable<Shown<T>> shown;
    private Source<T> source = cursor -> new Page<>(List.of(), null);
    private List<String> wanted = List.of();

    public Pager(Runner runner) {
        shown = new Loadable<>(runner);
    }

    public Pager(Runner runner, Source<T> source) {
        this(runner);
        this.source = source;
    }

    /** Starts on the first page of another list. */
    public void search(Source<T> next) {
        source = next;
        go(List.of());
    }

    public void refresh() {
        go(wanted);
    }

    /** For repeated refreshes, which must not pile up behind a slow server. */
    public void poll() {
        if (!shown.loading().get()) {
            refresh();
        }
    }

    public void next() {
        shown.get().filter(at -> at.page().next() != null).ifPresent(at -> {
            List<String> cursors = new ArrayList<>(at.cursors());
            cursors.add(at.page().next());
            turn(cursors);
        });
    }

    public void previous() {
        shown.get()
                .map(Shown::cursors)
                .filter(cursors -> !cursors.isEmpty())
                .ifPresent(cursors -> turn(cursors.subList(0, cursors.size() - 1)));
    }

    public Loadable<Shown<T>> shown() {
        return shown;
    }

    public List<T> items() {
        return shown.get().map(at -> at.page().items()).orElse(List.of());
    }

    private void turn(List<String> cursors) {
        // While a new search loads, the page on show and its cursors belong to the old one.
        if (shown.get().filter(at -> at.list().equals(source)).isPresent()) {
            go(cursors);
        }
    }

    private void go(List<String> cursors) {
        Source<T> list = source;
        wanted = List.copyOf(cursors);
        List<String> path = wanted;
        shown.load(() -> new Shown<>(list.page(path.isEmpty() ? null : path.getLast()), list, path));
    }
}
