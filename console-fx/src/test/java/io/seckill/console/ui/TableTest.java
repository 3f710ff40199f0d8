package io.seckill.console.ui;

import static org.assertj.core.api.Assertions.assertThat;

import io.seckill.server.fixture.Eventually;
import java.util.List;
import javafx.scene.Node;
import javafx.scene.Parent;
import javafx.scene.Scene;
import javafx.scene.control.Label;
import org.junit.jupiter.api.Test;
import org.testfx.api.FxToolkit;
import org.testfx.util.WaitForAsyncUtils;

class TableTest {
    private static final String LONG = "Far longer than its column";

    @Test
    void theFlexibleColumnGivesWayToAHeadingAndABadgeThatNeedMoreRoom() throws Exception {
        FxToolkit.registerPrimaryStage();
        Scene scene = WaitForAsyncUtils.asyncFx(() -> {
                    Table<String> table = new Table<String>("rows", "Rows", row -> row)
                            .text("Name", Table.FLEXIBLE, row -> row)
                            .number(LONG, 50, _ -> "1")
                            .badge("", 50, _ -> LONG, _ -> Tone.NEUTRAL);
                    table.show(List.of("one"));
                    return new Scene(table.view(), 800, 200);
                })
                .get();

        Eventually.holds(() -> assertThat(WaitForAsyncUtils.asyncFx(() -> shownWhole(scene.getRoot()))
                        .get())
                .containsExactly(true, true));
    }

    private static List<Boolean> shownWhole(Parent view) {
        view.applyCss();
        view.layout();
        return view.lookupAll(".label").stream()
                .filter(node -> node instanceof Label label && LONG.equals(label.getText()))
                .map(node -> !((Label) node).isTextTruncated() && rightEdge(node) <= rightEdge(view))
                .toList();
    }

    private static double rightEdge(Node node) {
        return node.localToScene(node.getLayoutBounds()).getMaxX();
    }
}
