package io.seckill.console.products;

import static io.seckill.console.text.Messages.tr;

import io.seckill.console.ui.Layouts;
import io.seckill.console.ui.Overlay;
import io.seckill.console.ui.Placeholder;
import io.seckill.console.ui.Table;
import io.seckill.console.ui.Thumbnail;
import io.seckill.console.ui.Ui;
import io.seckill.model.product.Article;
import java.util.Optional;
import javafx.collections.FXCollections;
import javafx.collections.ObservableList;
import javafx.scene.Node;
import javafx.scene.control.ComboBox;
import javafx.scene.layout.VBox;

final class PhotoFolderView {
    private PhotoFolderView() {}

    static void show(PhotoFolder model, Overlay overlay) {
        ObservableList<Optional<Article>> choices = FXCollections.observableArrayList();
        Table<PhotoFolder.Photo> table = new Table<PhotoFolder.Photo>("photos", tr("Pictures"), PhotoFolder.Photo::file)
                .node("", 84, photo -> Thumbnail.ofFile(60, photo.file()))
                .text(tr("File"), 220, PhotoFolder.Photo::name)
                .node(tr("Product"), 280, photo -> picker(photo, choices))
                .node("", Table.FLEXIBLE, photo -> Ui.note(photo.outcome()));
        table.view().setFixedCellSize(68);
        model.found().onValue(found -> {
            choices.setAll(found.choices());
            table.show(found.photos());
        });
        VBox card = table.card(Placeholder.of(model.found(), model::read, Ui.note(tr("The folder has no photos."))));
        card.setPrefHeight(460);
        overlay.show(
                model.form(),
                980,
                Layouts.column(10, Ui.id("photo-summary", Ui.label(model.summary(), "strong")), card));
    }

    private static Node picker(PhotoFolder.Photo photo, ObservableList<Optional<Article>> choices) {
        ComboBox<Optional<Article>> box = Ui.combo(
                "product-of-" + photo.name(),
                tr("Product in %s", photo.name()),
                choices,
                photo.article(),
                article -> article.map(Article::name).orElse(tr("Leave out")));
        box.getProperties().put("comboBoxRowsToMeasureWidth", 30);
        return Layouts.width(256, box);
    }
}
