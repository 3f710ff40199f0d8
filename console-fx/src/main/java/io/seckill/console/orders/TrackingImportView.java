package io.seckill.console.orders;

import static io.seckill.console.text.Messages.tr;

import io.seckill.console.imports.FileImport;
import io.seckill.console.imports.FileImportView;
import io.seckill.console.session.Workspace;
import io.seckill.console.text.Formats;
import io.seckill.console.ui.Overlay;
import io.seckill.console.ui.Table;
import io.seckill.console.ui.Tone;
import io.seckill.model.client.DeliveryApi;
import io.seckill.model.delivery.TrackingImport;
import io.seckill.model.delivery.TrackingRow;
import java.nio.file.Path;

/** The dialog that previews and imports a carrier's file. */
final class TrackingImportView {

    private TrackingImportView() {}

    static void show(Workspace workspace, Overlay overlay, Path file, Runnable imported) {
        DeliveryApi api = workspace.client().delivery();
        FileImport<TrackingImport> model = new FileImport<>(
                workspace,
                file,
                api::trackingColumns,
                api::importTracking,
                result -> {
                    workspace
                            .dialogs()
                            .inform(tr("%s orders are shipped", Formats.count(result.shipped() + result.corrected())));
                    imported.run();
                },
                column -> column.equals("order") ? tr("Order") : tr("Tracking number"));
        Table<TrackingRow> rows = new Table<TrackingRow>("parcels", tr("Parcels"), TrackingRow::orderId)
                .number(tr("Row"), 70, row -> Integer.toString(row.row()))
                .text(tr("Order"), 290, TrackingRow::orderId)
                .text(tr("Recipient"), Table.FLEXIBLE, row -> Formats.orNone(row.recipient()))
                .text(tr("Tracking number"), Table.FLEXIBLE, TrackingRow::trackingNumber)
                .badge(
                        tr("Change"),
                        130,
                        row -> switch (row.change()) {
                            case SHIPPED -> tr("Shipped");
                            case CORRECTED -> tr("New number");
                            case UNCHANGED -> tr("Unchanged");
                        },
                        row -> switch (row.change()) {
                            case SHIPPED -> Tone.SUCCESS;
                            case CORRECTED -> Tone.WARNING;
                            case UNCHANGED -> Tone.NEUTRAL;
                        });
        FileImportView.show(
                model,
                overlay,
                rows,
                TrackingImport::rows,
                result -> tr(
                        "%s to ship, %s with a new number, %s unchanged, %s with no number",
                        Formats.count(result.shipped()),
                        Formats.count(result.corrected()),
                        Formats.count(result.unchanged()),
                        Formats.count(result.withoutNumber())));
    }
}
