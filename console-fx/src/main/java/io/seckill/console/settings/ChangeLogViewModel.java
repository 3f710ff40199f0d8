package io.seckill.console.settings;

import io.seckill.console.session.Workspace;
import io.seckill.console.text.Formats;
import io.seckill.console.text.Messages;
import io.seckill.console.work.Pager;
import io.seckill.model.staff.LogEntry;

final class ChangeLogViewModel {
    private final Workspace workspace;
    private final Pager<LogEntry> entries;

    ChangeLogViewModel(Workspace workspace) {
        this.workspace = workspace;
        entries = new Pager<>(workspace.connection(), about(""));
    }

    void search(String id) {
        entries.search(about(id));
    }

    private Pager.Source<LogEntry> about(String id) {
        return cursor -> workspace.client().staff().log(id.isEmpty() ? null : id, cursor);
    }

    void inspect(LogEntry entry) {
        workspace
                .dialogs()
                .reveal(
                        entry.actorName() + " · " + Formats.timestamp(entry.at()),
                        summary(entry),
                        String.join(
                                "\n",
                                entry.route() + " → " + entry.status(),
                                String.join(", ", entry.targets()),
                                entry.details()));
    }

    static String summary(LogEntry entry) {
        return Messages.route(entry.route(), entry.summary());
    }

    Pager<LogEntry> entries() {
        return entries;
    }
}
