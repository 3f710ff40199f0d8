package io.seckill.console.settings;

import static io.seckill.console.text.Messages.tr;

import io.seckill.console.text.Formats;
import io.seckill.console.ui.Layouts;
import io.seckill.console.ui.Placeholder;
import io.seckill.console.ui.PlainScreen;
import io.seckill.console.ui.Screen;
import io.seckill.console.ui.Table;
import io.seckill.console.ui.Tone;
import io.seckill.console.ui.Ui;
import io.seckill.model.staff.LogEntry;
import org.kordamp.ikonli.feather.Feather;

final class ChangeLogView {
    private ChangeLogView() {}

    static Screen of(ChangeLogViewModel model) {
        Table<LogEntry> table = new Table<LogEntry>("log", tr("Change log"), LogEntry::id)
                .text(tr("Time"), 200, entry -> Formats.timestamp(entry.at()))
                .text(tr("By"), 130, LogEntry::actorName)
                .twoLines(
                        tr("Change"),
                        Table.FLEXIBLE,
                        ChangeLogViewModel::summary,
                        entry -> (String.join(", ", entry.targets()) + "  " + entry.details()).strip())
                .badge(
                        tr("Result"),
                        110,
                        ChangeLogView::result,
                        entry -> entry.status() < 300 ? Tone.SUCCESS : Tone.WARNING)
                .onOpen(model::inspect);
        return new PlainScreen(
                table.card(
                        model.entries(),
                        Placeholder.empty(
                                Feather.LIST,
                                tr("No changes here"),
                                tr("Every change made by staff or an API key is listed.")),
                        Layouts.width(
                                340, Ui.search("search", tr("Id of a sale, product, order or member"), model::search)),
                        Layouts.spacer(),
                        table.action("details", tr("Details"), Feather.FILE_TEXT, any -> true, model::inspect)),
                model.entries()::refresh,
                model.entries()::poll);
    }

    private static String result(LogEntry entry) {
        if (entry.status() < 300) {
            return tr("Done");
        }
        return entry.status() < 500 ? tr("Refused") : tr("Unknown");
    }
}
