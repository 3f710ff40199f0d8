package io.seckill.console.ui;

import javafx.scene.Node;

/** One page of the console. */
public interface Screen {
    Node root();

    /** Called when the screen comes on show, when a lost server is back, and on F5. */
    void refresh();

    /** Called each second while the screen is on show, with a count of those seconds. */
    default void tick(long second) {}

    /** Called before {@link #refresh} when another screen sends the user here about a sale or a campaign. */
    default void turnTo(String id) {}

    /** Called when another screen takes its place. */
    default void leave() {}
}
