package io.seckill.console.ui;

import javafx.scene.Node;

/** A screen that only needs to be told when to load. */
public record PlainScreen(Node root, Runnable loader) implements Screen {
    @Override
    public void refresh() {
        loader.run();
    }
}
