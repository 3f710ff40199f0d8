package io.seckill.console.products;

import io.seckill.console.session.Workspace;
import io.seckill.model.client.ProductsApi;
import io.seckill.model.product.Article;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.SimpleObjectProperty;

/** An article's pictures in its form: those that it has, and files that are uploaded when the form is saved. */
final class PictureList {
    sealed interface Picture {
        record Stored(String url) implements Picture {}

        record Chosen(Path file) implements Picture {}
    }

    private final Workspace workspace;
    private final ObjectProperty<List<Picture>> pictures;
    private final Map<Path, String> uploaded = new ConcurrentHashMap<>();
    private volatile boolean edited;

    PictureList(Workspace workspace, List<String> urls, Runnable changed) {
        this.workspace = workspace;
        pictures = new SimpleObjectProperty<>(
                urls.stream().<Picture>map(Picture.Stored::new).toList());
        pictures.subscribe((_, _) -> {
            edited = true;
            changed.run();
        });
    }

    void choose() {
        pictures.set(Stream.concat(
                        pictures.get().stream(),
                        PictureFiles.chooseSeveral(workspace.desktop()).stream().map(Picture.Chosen::new))
                .distinct()
                .toList());
    }

    void remove(Picture picture) {
        pictures.set(
                pictures.get().stream().filter(other -> !other.equals(picture)).toList());
    }

    void putFirst(Picture picture) {
        pictures.set(Stream.concat(Stream.of(picture), pictures.get().stream())
                .distinct()
                .toList());
    }

    /** Blocks. Pictures are removed last, unless their room is needed, so that a refused file loses none. */
    void save(Article article) throws IOException {
        if (!edited) {
            return;
        }
        ProductsApi api = workspace.client().products();
        List<String> present = article.pictureUrls();
        for (Picture picture : pictures.get()) {
            if (picture instanceof Picture.Chosen(Path file) && !uploaded.containsKey(file)) {
                if (present.size() == Article.MAX_PICTURES) {
                    present = api.keepPictures(article.id(), urls()).pictureUrls();
                }
                List<String> after =
                        api.addPicture(article.id(), PictureFiles.read(file)).pictureUrls();
                if (after.size() > present.size()) {
                    uploaded.put(file, after.getLast());
                }
                present = after;
            }
        }
        if (!present.equals(urls())) {
            api.keepPictures(article.id(), urls());
        }
    }

    private List<String> urls() {
        return pictures.get().stream()
                .flatMap(picture -> switch (picture) {
                    case Picture.Stored(String url) -> Stream.of(url);
                    case Picture.Chosen(Path file) -> Stream.ofNullable(uploaded.get(file));
                })
                .toList();
    }

    ReadOnlyObjectProperty<List<Picture>> shown() {
        return pictures;
    }
}
