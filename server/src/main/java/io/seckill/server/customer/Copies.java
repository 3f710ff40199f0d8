package io.seckill.server.customer;

import io.seckill.model.Ids;
import io.seckill.model.customer.PersonalData;
import io.seckill.model.report.OrderDetail;
import io.seckill.server.delivery.AddressBooks;
import io.seckill.server.delivery.Eraser;
import io.seckill.server.ledger.OrderId;
import io.seckill.server.outbox.NoticeLog;
import io.seckill.server.platform.Database;
import io.seckill.server.report.OrderFiles;
import java.util.List;

/** Puts together a shopper's copy of their data. Calls await. */
public record Copies(Database database, OrderFiles files) {

    /** Far more than a person places, since a sale allows one live order. */
    private static final int MAX_ORDERS = 2000;

    private static final int MAX_NOTICES = 10_000;

    PersonalData of(long shopperId) {
        List<OrderDetail> orders = database
                .list(
                        "SELECT o.sale_id, o.serial" + Eraser.ORDERS_OF_SHOPPER + " ORDER BY o.created_at DESC LIMIT "
                                + MAX_ORDERS,
                        row -> new OrderId(row.getLong(1), row.getLong(2)),
                        shopperId)
                .stream()
                .map(files::read)
                .toList();
        return database.call(sql -> {
            Customers.Account account = Customers.Account.find(sql, shopperId).orElse(Customers.Account.NONE);
            return new PersonalData(
                    Ids.SHOPPER.format(shopperId),
                    account.phone(),
                    account.email(),
                    account.language(),
                    account.createdAt(),
                    AddressBooks.of(sql, shopperId).items(),
                    orders,
                    NoticeLog.ofShopper(sql, shopperId, MAX_NOTICES));
        });
    }
}
