package io.seckill.console.ui;

import io.seckill.console.session.SalePicker;
import javafx.scene.Node;
import javafx.scene.layout.VBox;

/** A screen about the one sale or article that its picker has chosen. */
public abstract class SaleScreen implements Screen {
    private final SalePicker picker;
    private final VBox page = Layouts.page();

    protected SaleScreen(SalePicker picker) {
        this.picker = picker;
    }

    protected final void show(Node... parts) {
        page.getChildren().setAll(parts);
    }

    @Override
    public final Node root() {
        return page;
    }

    @Override
    public final void turnTo(String id) {
        picker.choose(id);
    }
}
