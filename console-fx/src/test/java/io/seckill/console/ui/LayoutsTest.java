package io.seckill.console.ui;

import static org.assertj.core.api.Assertions.assertThat;

import io.seckill.console.form.Field;
import io.seckill.console.form.Form;
import javafx.scene.Scene;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.junit.jupiter.api.Test;
import org.testfx.api.FxToolkit;
import org.testfx.util.WaitForAsyncUtils;

class LayoutsTest {
    @Test
    void aRemarkBesideOtherFieldsIsMeasuredAtTheWidthThatItGets() throws Exception {
        FxToolkit.registerPrimaryStage();
        Form form = new Form(null, "");
        Field<String> remarked = form.text("a", "A", "", 9).hint("A remark that needs two lines at most");

        HBox line = WaitForAsyncUtils.asyncFx(() -> {
                    HBox fields = Inputs.line(remarked, form.text("b", "B", "", 9));
                    Scene scene = new Scene(
                            Layouts.column(
                                    0, Layouts.across(Layouts.column(0, fields), Layouts.width(188, new VBox()))),
                            612,
                            800);
                    scene.getRoot().applyCss();
                    scene.getRoot().layout();
                    return fields;
                })
                .get();

        assertThat(line.getChildren())
                .extracting(field -> field.getLayoutBounds().getWidth())
                .containsExactly(200.0, 200.0);
        assertThat(line.getParent().getLayoutBounds().getHeight()).isLessThan(120);
    }
}
