package io.seckill.console.shell;

import static io.seckill.console.text.Messages.tr;

import io.seckill.console.session.Connection;
import io.seckill.console.session.Destination;
import io.seckill.console.session.Workspace;
import io.seckill.console.staff.PasswordForm;
import io.seckill.console.text.Messages;
import io.seckill.console.ui.Layouts;
import io.seckill.console.ui.Tone;
import io.seckill.console.ui.Ui;
import io.seckill.model.Json;
import io.seckill.model.staff.Me;
import java.util.Map;
import javafx.beans.value.ObservableValue;
import javafx.css.PseudoClass;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.Ikon;
import org.kordamp.ikonli.feather.Feather;

final class Sidebar {
    private final Workspace workspace;
    private final VBox root = Layouts.width(204, Ui.styled(Layouts.column(2, Brand.mark()), "sidebar"));

    Sidebar(Workspace workspace, ObservableValue<Destination> chosen, Node looks, Runnable signOut) {
        this.workspace = workspace;
        Map<Destination, String> sections = Map.of(
                Destination.PRODUCTS,
                tr("Plan"),
                Destination.LIVE,
                tr("Operate"),
                Destination.SIMULATIONS,
                tr("System"));
        for (Destination destination : Destination.values()) {
            if (sections.containsKey(destination)) {
                root.getChildren().add(Ui.label(sections.get(destination), "nav-section"));
            }
            Button link = Ui.button(
                    "go-" + Json.name(destination),
                    Messages.label(destination),
                    icon(destination),
                    () -> workspace.open(destination, ""),
                    "nav");
            link.setMaxWidth(Double.MAX_VALUE);
            chosen.subscribe(
                    now -> link.pseudoClassStateChanged(PseudoClass.getPseudoClass("selected"), now == destination));
            root.getChildren().add(link);
        }
        root.getChildren().addAll(Layouts.spacer(), looks, account(signOut));
    }

    Node root() {
        return root;
    }

    private VBox account(Runnable signOut) {
        Connection connection = workspace.connection();
        Me me = connection.me();
        Label server = Ui.key(connection.client().server().getAuthority(), Tone.SUCCESS);
        server.graphicProperty()
                .bind(connection
                        .state()
                        .map(state -> (state == Connection.State.ONLINE ? Tone.SUCCESS : Tone.DANGER)
                                .on(Ui.styled(new Region(), "dot"))));
        HBox who = Layouts.row(
                Layouts.twoLines(me.name(), Messages.label(me.role())),
                Layouts.spacer(),
                Ui.iconButton(
                        "change-password", tr("Change your password"), Feather.KEY, () -> PasswordForm.show(workspace)),
                Ui.iconButton("sign-out", tr("Sign out"), Feather.LOG_OUT, signOut));
        who.setSpacing(0);
        return Ui.styled(Layouts.column(6, who, server), "account");
    }

    private static Ikon icon(Destination destination) {
        return switch (destination) {
            case HOME -> Feather.HOME;
            case PRODUCTS -> Feather.PACKAGE;
            case SCHEDULE -> Feather.CALENDAR;
            case PREFLIGHT -> Feather.CHECK_SQUARE;
            case LIVE -> Feather.ACTIVITY;
            case ORDERS -> Feather.SHOPPING_BAG;
            case RESELLERS -> Feather.USER_X;
            case PAYMENTS -> Feather.CREDIT_CARD;
            case ACCOUNTS -> Feather.BOOK_OPEN;
            case SIMULATIONS -> Feather.BAR_CHART_2;
            case DEFENCES -> Feather.SHIELD;
            case SETTINGS -> Feather.SETTINGS;
        };
    }
}
