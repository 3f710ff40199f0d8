package io.seckill.console.notices;

import static io.seckill.console.text.Messages.tr;
import static java.util.Objects.requireNonNullElse;

import io.seckill.console.session.Workspace;
import io.seckill.console.text.Formats;
import io.seckill.console.text.Messages;
import io.seckill.console.ui.Layouts;
import io.seckill.console.ui.Placeholder;
import io.seckill.console.ui.Tone;
import io.seckill.console.ui.Ui;
import io.seckill.console.work.Loadable;
import io.seckill.model.notice.Notice;
import java.util.List;
import javafx.scene.Node;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;

/** What was sent about one order or to one shopper, and what failed. It loads itself. */
public final class NoticesPanel {
    private static final int SHOWN = 20;

    private final Workspace workspace;
    private final Loadable<List<Notice>> notices;
    private final @Nullable String orderId;
    private final @Nullable String shopperId;

    private NoticesPanel(Workspace workspace, @Nullable String orderId, @Nullable String shopperId) {
        this.workspace = workspace;
        this.orderId = orderId;
        this.shopperId = shopperId;
        notices = new Loadable<>(workspace.connection());
    }

    public static Node ofOrder(Workspace workspace, String orderId) {
        return new NoticesPanel(workspace, orderId, null).view();
    }

    public static Node ofShopper(Workspace workspace, String shopperId) {
        return new NoticesPanel(workspace, null, shopperId).view();
    }

    static String title(Notice notice) {
        return Messages.label(notice.kind()) + " · " + Messages.label(notice.channel());
    }

    static Tone tone(Notice notice) {
        return switch (notice.state()) {
            case DELIVERED -> Tone.SUCCESS;
            case PENDING -> Tone.WARNING;
            case FAILED -> Tone.DANGER;
            case DROPPED -> Tone.NEUTRAL;
        };
    }

    private Node view() {
        load();
        return Ui.id(
                "sent-notices",
                Layouts.column(
                        6,
                        Ui.label(tr("Mail and SMS"), "panel-title"),
                        Placeholder.staleNotice(notices),
                        Layouts.rebuilt(
                                6,
                                notices.value(),
                                all -> all.isEmpty()
                                        ? List.of(Ui.note(tr("Nothing has been sent.")))
                                        : all.stream()
                                                .limit(SHOWN)
                                                .map(this::line)
                                                .toList())));
    }

    private void load() {
        notices.load(() -> workspace
                .client()
                .notices()
                .list(null, orderId, shopperId, null)
                .items());
    }

    private Node line(Notice notice) {
        Runnable resend =
                () -> workspace.perform(() -> workspace.client().notices().resend(notice.id()), _ -> load());
        return Layouts.column(
                2,
                Layouts.row(
                        Layouts.twoLines(
                                title(notice),
                                Formats.timestamp(requireNonNullElse(notice.lastAttemptAt(), notice.happenedAt()))),
                        Layouts.spacer(),
                        Ui.rigid(Ui.badge(Messages.label(notice.state()), tone(notice))),
                        Ui.shownIf(
                                workspace.mayRun(),
                                Ui.iconButton("resend-" + notice.id(), tr("Resend"), Feather.SEND, resend))),
                Ui.shownIf(notice.lastError() != null, Ui.note(requireNonNullElse(notice.lastError(), ""))));
    }
}
