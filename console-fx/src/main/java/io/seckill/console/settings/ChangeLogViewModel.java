package io.seckill.console.settings;

import io.seckill.console.form.Form;
import io.seckill.console.session.Workspace;
import io.seckill.console.text.Formats;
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

    /** The frame of a dialog that only shows. */
    Form details(LogEntry entry) {
        return workspace
                .form(ChangeWords.headline(entry))
                .describe(entry.actorName() + " · " + Formats.timestamp(entry.at()));
    }

    Pager<LogEntry> entries() {
        return entries;
    }
}
