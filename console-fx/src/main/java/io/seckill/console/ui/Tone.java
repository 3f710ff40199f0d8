package io.seckill.console.ui;

import io.seckill.model.order.OrderStatus;
import io.seckill.model.sale.SaleState;
import java.util.Locale;
import javafx.scene.Node;

/** What a colour means. Each is a style class. */
public enum Tone {
    NEUTRAL,
    ACCENT,
    SUCCESS,
    WARNING,
    DANGER,
    SPECIAL;

    public String styleClass() {
        return "tone-" + name().toLowerCase(Locale.ROOT);
    }

    /** Gives the node this tone in place of the one it had. */
    public <N extends Node> N on(N node) {
        if (!node.getStyleClass().contains(styleClass())) {
            node.getStyleClass().removeIf(name -> name.startsWith("tone-"));
            node.getStyleClass().add(styleClass());
        }
        return node;
    }

    public static Tone of(SaleState state) {
        return switch (state) {
            case OPEN -> SUCCESS;
            case SCHEDULED, LOBBY -> ACCENT;
            case PAUSED -> WARNING;
            case DRAFT, ENDED -> NEUTRAL;
            default -> SPECIAL;
        };
    }

    public static Tone of(OrderStatus status) {
        return switch (status) {
            case PAID -> SUCCESS;
            case HELD -> ACCENT;
            case QUEUED -> WARNING;
            case REJECTED -> DANGER;
            case CANCELLED, EXPIRED, REFUNDED -> NEUTRAL;
            default -> SPECIAL;
        };
    }
}
