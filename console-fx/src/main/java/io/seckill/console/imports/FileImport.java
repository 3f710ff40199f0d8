package io.seckill.console.imports;

import static io.seckill.console.text.Messages.tr;

import io.seckill.console.form.Choice;
import io.seckill.console.form.Form;
import io.seckill.console.form.Invalid;
import io.seckill.console.session.Workspace;
import io.seckill.console.work.Failure;
import io.seckill.console.work.Loadable;
import io.seckill.console.work.Runner;
import io.seckill.console.work.SafeFiles;
import io.seckill.model.Problem;
import io.seckill.model.file.FileColumns;
import io.seckill.model.file.ImportFile;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.SimpleBooleanProperty;

/** A file on its way in. What is imported is what was previewed, read in the same way. */
public final class FileImport<R> {
    private static final List<String> ENCODINGS = List.of(
            "UTF-8",
            "windows-1252",
            "GB18030",
            "GBK",
            "Big5",
            "Shift_JIS",
            "EUC-KR",
            "windows-1250",
            "windows-1251",
            "UTF-16");

    public record Preview<R>(ImportFile file, R result) {}

    private final Path path;
    private final Form form;
    private final Function<ImportFile, FileColumns> columnsOf;
    private final BiFunction<ImportFile, Boolean, R> send;
    private final Function<String, String> columnLabels;
    private final Choice<String> encoding;
    private final Map<String, String> chosen = new HashMap<>();
    private final Loadable<FileColumns> columns;
    private final Loadable<Preview<R>> preview;
    private final BooleanProperty matching = new SimpleBooleanProperty();

    /**
     * @param send takes the file, and whether this is only a preview
     * @param columnLabels from the API's name for a column to the user's
     */
    public FileImport(
            Workspace workspace,
            Path path,
            Function<ImportFile, FileColumns> columnsOf,
            BiFunction<ImportFile, Boolean, R> send,
            Consumer<R> imported,
            Function<String, String> columnLabels) {
        this(workspace, form(workspace, path), path, columnsOf, send, imported, columnLabels);
    }

    /** For a {@linkplain #form(Workspace, Path) form} with further fields, which {@code send} reads. Call {@link #read} when they change. */
    public FileImport(
            Workspace workspace,
            Form form,
            Path path,
            Function<ImportFile, FileColumns> columnsOf,
            BiFunction<ImportFile, Boolean, R> send,
            Consumer<R> imported,
            Function<String, String> columnLabels) {
        this.path = path;
        this.form = form;
        this.columnsOf = columnsOf;
        this.send = send;
        this.columnLabels = columnLabels;
        columns = new Loadable<>(workspace.connection());
        preview = new Loadable<>(workspace.connection());
        encoding = form.choice("charset", tr("Encoding"), ENCODINGS, ENCODINGS.getFirst(), Function.identity());
        encoding.narrow();
        form.require(() -> {
            if (preview.get().isEmpty()) {
                throw new Invalid(tr("Nothing is imported until the preview shows no fault."));
            }
        });
        form.action(tr("Import"), () -> send.apply(preview.get().orElseThrow().file(), false), imported);
        form.check();
        preview.failure().subscribe(this::offerMatching);
        columns.value().subscribe(this::offerMatching);
        encoding.chosen().subscribe(_ -> read());
    }

    public static Form form(Workspace workspace, Path path) {
        return workspace
                .form(tr("Import %s", path.getFileName()))
                .describe(tr("Nothing changes until you import. Then every row is taken, or none."));
    }

    public static Optional<Path> choose(Workspace workspace) {
        return workspace
                .desktop()
                .chooseToOpen(tr("Spreadsheets"), List.of("*.csv", "*.CSV", "*.xlsx", "*.XLSX", "*.tsv", "*.txt"));
    }

    /** Also after the file has been corrected. */
    public void read() {
        String charset = encoding.chosen().get();

        Map<String, String> headers = Map.copyOf(chosen);
        Runner.Job<ImportFile> file =
                () -> new ImportFile(SafeFiles.read(path, ImportFile.MAX_BYTES), charset, headers);
        preview.set(null);
        preview.load(() -> {
            ImportFile read = file.call();
            return new Preview<>(read, send.apply(read, true));
        });
        columns.load(() -> columnsOf.apply(file.call()));
    }

    /** An empty header leaves the column out. */
    public void match(String column, String header) {
        if (!header.isEmpty()) {
            chosen.replaceAll((_, other) -> other.equals(header) ? "" : other);
        }
        chosen.put(column, header);
        read();
    }

    private void offerMatching() {
        if (columns.get()
                .filter(found -> faults().stream().anyMatch(fault -> fault.row() == found.row()))
                .isPresent()) {
            matching.set(true);
        }
    }

    public List<Problem.RowFault> faults() {
        return Optional.ofNullable(preview.failure().get())
                .map(Failure::problem)
                .map(Problem::errors)
                .orElse(List.of());
    }

    public Form form() {
        return form;
    }

    public Choice<String> encoding() {
        return encoding;
    }

    public Loadable<FileColumns> columns() {
        return columns;
    }

    public Loadable<Preview<R>> preview() {
        return preview;
    }

    /** Whether the columns are on show to be matched. */
    public BooleanProperty matching() {
        return matching;
    }

    String label(String column) {
        return columnLabels.apply(column);
    }
}
