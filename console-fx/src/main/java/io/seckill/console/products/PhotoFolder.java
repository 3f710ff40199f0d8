package io.seckill.console.products;

import static io.seckill.console.text.Messages.tr;

import io.seckill.console.form.Form;
import io.seckill.console.form.Invalid;
import io.seckill.console.session.Workspace;
import io.seckill.console.text.Formats;
import io.seckill.console.work.Loadable;
import io.seckill.model.Page;
import io.seckill.model.client.ApiException;
import io.seckill.model.product.Article;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;

/** A folder of photos, each matched to an article by its name or by the user, and then uploaded one by one. */
final class PhotoFolder {
    private static final int MAX_PHOTOS = 1000;
    private static final int MAX_ARTICLES = 5000;
    private static final int MAX_DEPTH = 3;
    private static final Pattern NUMBER = Pattern.compile("\\d{1,9}");

    /** @param outcome empty until the photo has been sent */
    record Photo(Path file, String name, ObjectProperty<Optional<Article>> article, StringProperty outcome) {}

    /** The photos that still need a product come first. */
    record Found(List<Photo> photos, List<Optional<Article>> choices) {}

    private final Workspace workspace;
    private final Path folder;
    private final Form form;
    private final Loadable<Found> found;
    private final Set<Path> added = ConcurrentHashMap.newKeySet();
    private final StringProperty summary = new SimpleStringProperty("");

    PhotoFolder(Workspace workspace, Path folder, Runnable changed) {
        this.workspace = workspace;
        this.folder = folder;
        found = new Loadable<>(workspace.connection());
        form = workspace
                .form(tr("Photos in %s", folder.getFileName()))
                .describe(
                        tr(
                                "A photo goes to the product whose name or SKU is in its own name or its folder's. Choose one for any other."));
        form.require(() -> {
            if (matched().isEmpty()) {
                throw new Invalid(tr("Choose a product for at least one photo."));
            }
        });
        form.step(
                tr("Add photos"),
                this::upload,
                () -> workspace.dialogs().inform(tr("Photos added: %s", Formats.count(added.size()))));
        form.closed().subscribe((_, _) -> changed.run());
        found.onValue(all -> {
            all.photos()
                    .forEach(photo -> photo.article().subscribe((_, _) -> {
                        form.changed();
                        count();
                    }));
            count();
        });
        read();
    }

    void read() {
        found.load(() -> {
            List<Article> articles = articles();
            PhotoNames names = new PhotoNames(articles);
            return new Found(
                    files().stream()
                            .map(file -> {
                                String name = folder.relativize(file).toString();
                                return new Photo(
                                        file,
                                        name,
                                        new SimpleObjectProperty<>(names.articleOf(name)),
                                        new SimpleStringProperty(""));
                            })
                            .sorted(Comparator.comparing(
                                    photo -> photo.article().get().isPresent()))
                            .toList(),
                    Stream.concat(
                                    Stream.of(Optional.<Article>empty()),
                                    articles.stream()
                                            .sorted(Comparator.comparing(Article::name))
                                            .map(Optional::of))
                            .toList());
        });
    }

    private List<Path> files() throws IOException {
        try (Stream<Path> walk = Files.walk(folder, MAX_DEPTH)) {
            List<Path> files = walk.filter(Files::isRegularFile)
                    .filter(PictureFiles::isPicture)
                    .limit(MAX_PHOTOS + 1)
                    .sorted(Comparator.comparing(PhotoFolder::order))
                    .toList();
            if (files.size() > MAX_PHOTOS) {
                throw new IOException(
                        tr("The folder has over %s photos. Choose a smaller one.", Formats.count(MAX_PHOTOS)));
            }
            return files;
        } catch (UncheckedIOException e) {
            // Unchecked, it would pass for a lost server.
            throw new IOException(e.getMessage(), e);
        }
    }

    /** shirt comes before shirt-2, and that before shirt-10. */
    private static String order(Path file) {
        return NUMBER.matcher(file.toString().replaceFirst("\\.\\w+$", "").toLowerCase(Locale.ROOT))
                .replaceAll(number -> "0".repeat(9 - number.group().length()) + number.group());
    }

    private List<Article> articles() {
        List<Article> all = new ArrayList<>();
        String cursor = null;
        do {
            Page<Article> page = workspace.client().products().articles(null, false, cursor);
            all.addAll(page.items());
            cursor = page.next();
        } while (cursor != null && all.size() < MAX_ARTICLES);
        return all;
    }

    private List<Photo> matched() {
        return found.get().stream()
                .flatMap(all -> all.photos().stream())
                .filter(photo -> photo.article().get().isPresent())
                .toList();
    }

    private void count() {
        summary.set(tr(
                "%s of %s photos have a product",
                Formats.count(matched().size()),
                Formats.count(found.get().orElseThrow().photos().size())));
    }

    /** One bad photo holds up no other, and the form stays open to say which it was. */
    private void upload() throws IOException {
        List<Photo> waiting = matched().stream()
                .filter(photo -> !added.contains(photo.file()))
                .toList();
        int refused = 0;
        for (int i = 0; i < waiting.size() && !form.closed().get(); i++) {
            Photo photo = waiting.get(i);
            report(summary, tr("Sending %s of %s", Formats.count(i + 1L), Formats.count(waiting.size())));
            try {
                workspace
                        .client()
                        .products()
                        .addPicture(photo.article().get().orElseThrow().id(), PictureFiles.read(photo.file()));
                added.add(photo.file());
                report(photo.outcome(), tr("Added"));
            } catch (IOException | ApiException e) {
                if (e instanceof ApiException refusal
                        && (refusal.problem().status() == 401
                                || refusal.problem().status() >= 500)) {
                    throw refusal;
                }
                refused++;
                report(
                        photo.outcome(),
                        e instanceof ApiException refusal
                                ? refusal.problem().detail()
                                : String.valueOf(e.getMessage()));
            }
        }
        workspace.connection().onFxThread(this::count);
        if (refused > 0) {
            throw new IOException(tr(
                    "%s added, %s refused. The list says why.", Formats.count(added.size()), Formats.count(refused)));
        }
    }

    private void report(StringProperty place, String text) {
        workspace.connection().onFxThread(() -> place.set(text));
    }

    Form form() {
        return form;
    }

    Loadable<Found> found() {
        return found;
    }

    StringProperty summary() {
        return summary;
    }
}
