package io.seckill.console.products;

import static io.seckill.console.text.Messages.tr;
import static java.util.Objects.requireNonNullElse;

import io.seckill.console.form.Choice;
import io.seckill.console.form.Form;
import io.seckill.console.form.Invalid;
import io.seckill.console.session.Workspace;
import io.seckill.console.text.Formats;
import io.seckill.console.work.Failure;
import io.seckill.console.work.Loadable;
import io.seckill.console.work.SafeFiles;
import io.seckill.model.Problem;
import io.seckill.model.product.ImportResult;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A CSV file on its way in. The bytes that are imported are those that were previewed. */
final class ProductImport {
    private static final List<String> ENCODINGS =
            List.of("UTF-8", "GB18030", "GBK", "Big5", "windows-1252", "Shift_JIS", "UTF-16");

    record Preview(byte[] file, String encoding, ImportResult result) {}

    private final Workspace workspace;
    private final Path file;
    private final Form form;
    private final Choice<String> encoding;
    private final Loadable<Preview> preview;

    ProductImport(Workspace workspace, Path file, Runnable imported) {
        this.workspace = workspace;
        this.file = file;
        preview = new Loadable<>(workspace.connection());
        form = workspace
                .form(tr("Import %s", file.getFileName()))
                .describe(
                        tr(
                                "Columns: sku, name, price, currency, stock. Products are matched by SKU, and either every row is imported or none."));
        encoding = form.choice("charset", tr("Encoding"), ENCODINGS, ENCODINGS.get(0), Function.identity());
        encoding.chosen().subscribe(chosen -> read());
        form.require(() -> {
            if (preview.get().isEmpty()) {
                throw new Invalid(tr("Nothing is imported until the preview shows no fault."));
            }
        });
        form.action(tr("Import"), this::store, result -> {
            workspace.dialogs().inform(tr("Imported: %s", summary(result)));
            imported.run();
        });
    }

    /** Also after the file has been corrected. */
    void read() {
        String charset = encoding.chosen().get();
        preview.set(null);
        preview.load(() -> {
            byte[] bytes = SafeFiles.read(file, ImportResult.MAX_BYTES);
            return new Preview(bytes, charset, workspace.client().products().importCsv(bytes, charset, true));
        });
    }

    private ImportResult store() {
        Preview seen = preview.get().orElseThrow();
        return workspace.client().products().importCsv(seen.file(), seen.encoding(), false);
    }

    static String summary(ImportResult result) {
        return tr(
                "%s new, %s updated, %s unchanged",
                Formats.count(result.created()), Formats.count(result.updated()), Formats.count(result.unchanged()));
    }

    static List<Problem.RowFault> faults(@Nullable Failure failure) {
        return failure == null || failure.problem() == null
                ? List.of()
                : requireNonNullElse(failure.problem().errors(), List.of());
    }

    Form form() {
        return form;
    }

    Choice<String> encoding() {
        return encoding;
    }

    Loadable<Preview> preview() {
        return preview;
    }
}
