package io.seckill.console.settings;

import static io.seckill.console.text.Messages.tr;

import io.seckill.console.text.Formats;
import io.seckill.console.ui.Layouts;
import io.seckill.console.ui.Overlay;
import io.seckill.console.ui.Placeholder;
import io.seckill.console.ui.PlainScreen;
import io.seckill.console.ui.Screen;
import io.seckill.console.ui.Table;
import io.seckill.console.ui.Tone;
import io.seckill.console.ui.Ui;
import io.seckill.model.staff.LogEntry;
import java.util.function.Consumer;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

final class ChangeLogView {
    private ChangeLogView() {}

    static Screen of(ChangeLogViewModel model, Overlay overlay) {
        Consumer<LogEntry> inspect = entry -> overlay.show(model.details(entry), 820, values(entry));
        Table<LogEntry> table = new Table<LogEntry>("log", tr("Change log"), LogEntry::id)
                .text(tr("Time"), 200, entry -> Formats.timestamp(entry.at()))
                .text(tr("By"), 130, LogEntry::actorName)
                .twoLines(tr("Change"), Table.FLEXIBLE, ChangeWords::headline, ChangeWords::values)
                .badge(
                        tr("Result"),
                        110,
                        ChangeLogView::result,
                        entry -> entry.status() < 300 ? Tone.SUCCESS : Tone.WARNING)
                .onOpen(inspect);
        return new PlainScreen(
                table.card(
                        model.entries(),
                        Placeholder.empty(
                                Feather.LIST,
                                tr("No changes here"),
                                tr("Every change made by staff or an API key is listed.")),
                        Layouts.width(
                                340, Ui.search("search", tr("A product, a member or an order number"), model::search)),
                        Layouts.spacer(),
                        table.action("details", tr("Details"), Feather.FILE_TEXT, any -> true, inspect)),
                model.entries()::refresh,
                model.entries()::poll);
    }

    private static VBox values(LogEntry entry) {
        Table<LogEntry.FieldChange> table = new Table<LogEntry.FieldChange>("values", tr("Details"), change -> change)
                .text("", 220, ChangeWords::field)
                .text(tr("Before"), Table.FLEXIBLE, change -> ChangeWords.value(change, change.before()))
                .text(tr("After"), Table.FLEXIBLE, change -> ChangeWords.value(change, change.after()));
        table.show(entry.changes());
        VBox card = table.card(Ui.note(tr("This change has no values to show.")));
        card.setPrefHeight(50 + 40 * Math.clamp(entry.changes().size(), 2, 10));
        return card;
    }

    private static String result(LogEntry entry) {
        if (entry.status() < 300) {
            return tr("Done");
        }
        return entry.status() < 500 ? tr("Refused") : tr("Unknown");
    }
}
