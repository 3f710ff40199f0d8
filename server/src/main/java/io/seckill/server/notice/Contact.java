package io.seckill.server.notice;

import io.seckill.model.account.Language;
import io.seckill.model.notice.Channel;
import io.seckill.model.notice.NoticeKind;
import io.seckill.server.channel.Setup;
import io.seckill.server.platform.Sql;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A shopper's proven addresses. An unproven number may be anyone's, so it gets nothing. */
record Contact(
        @Nullable String email,
        @Nullable String phone,
        @Nullable Language language) {
    static final Contact NONE = new Contact(null, null, null);

    /** An erased shopper is left out. */
    static Map<Long, Contact> of(Sql sql, Collection<Long> shopperIds) {
        Map<Long, Contact> found = new HashMap<>();
        if (!shopperIds.isEmpty()) {
            sql.each(
                    "SELECT id, email, IF(phone_proven, phone, NULL) AS phone, language FROM shoppers WHERE id IN "
                            + Sql.in(shopperIds),
                    row -> found.put(
                            row.getLong(1),
                            new Contact(
                                    row.stringOrNull("email"),
                                    row.stringOrNull("phone"),
                                    row.constantOrNull("language", Language.class))));
        }
        return found;
    }

    /** Mail where it can, since an SMS costs money. */
    @Nullable
    Channel channel(NoticeKind kind, Setup setup) {
        if (email != null && setup.has(Channel.MAIL)) {
            return Channel.MAIL;
        }
        return phone != null
                        && setup.has(Channel.SMS)
                        && Rules.goesBySms(kind, setup.rules().smsNotices())
                ? Channel.SMS
                : null;
    }
}
