package io.seckill.console.ui;

import javafx.scene.Node;

/** A screen that only needs to be told when to load, and when to look for what has changed by itself. */
public record PlainScreen(Node root, Runnable loader, Runnable poller) implements Screen {
    private static final int POLL_SECONDS = 3;

    public PlainScreen(Node root, Runnable loader) {
        this(root, loader, () -> {});
    }

    @Override
    public void refresh() {
        loader.run();
    }

    @Override
    public void tick(long second) {
        if (second % POLL_SECONDS == 0) {
            poller.run();
        }
    }
}
