package io.seckill.model.client;

import io.seckill.model.delivery.TrackingImport;
import io.seckill.model.file.FileColumns;
import io.seckill.model.file.ImportFile;
import io.seckill.model.review.BuyerGroups;
import io.seckill.model.review.Removal;
import io.seckill.model.review.RemovalOutcome;
import io.seckill.model.zone.Charges;
import io.seckill.model.zone.DeliveryZones;
import org.jspecify.annotations.Nullable;

/** Delivery zones, addresses, the buyers who share them, and parcels. */
public final class DeliveryApi {

    private final Transport transport;

    DeliveryApi(Transport transport) {
        this.transport = transport;
    }

    public DeliveryZones zones() {
        return transport.get("/delivery-zones", DeliveryZones.class);
    }

    public DeliveryZones setZones(DeliveryZones zones) {
        return transport.send("PUT", "/delivery-zones", zones, DeliveryZones.class);
    }

    /** Ships every order that the carrier's file gives a number for, or none. */
    public TrackingImport importTracking(ImportFile file, boolean preview) {
        return FileUploads.send(transport, "/shipments/import", file, preview, TrackingImport.class);
    }

    public FileColumns trackingColumns(ImportFile file) {
        return FileUploads.columns(transport, "/shipments/import", file);
    }

    /** The orders that look like one buyer's. */
    public BuyerGroups buyerGroups(String saleId) {
        return transport.get("/sales/" + saleId + "/buyer-groups", BuyerGroups.class);
    }

    public RemovalOutcome remove(String saleId, Removal removal) {
        return transport.send("POST", "/sales/" + saleId + "/removals", removal, RemovalOutcome.class);
    }

    /** What a shopper would pay for these goods at this address. */
    public Charges charges(
            long goodsMinor, String currency, String country, @Nullable String region, @Nullable String postalCode) {
        return transport.get(
                Transport.query(
                        "/delivery-charges",
                        "goodsMinor",
                        goodsMinor,
                        "currency",
                        currency,
                        "country",
                        country,
                        "region",
                        region,
                        "postalCode",
                        postalCode),
                Charges.class);
    }
}
