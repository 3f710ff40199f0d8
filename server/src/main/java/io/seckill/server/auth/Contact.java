package io.seckill.server.auth;

import io.seckill.model.Json;
import io.seckill.model.account.EmailAddress;
import io.seckill.server.platform.Refusal;
import org.jspecify.annotations.Nullable;

/** An email address or a mobile number, spelled as it is stored. */
record Contact(Kind kind, String address) {
    enum Kind {
        EMAIL,
        PHONE;

        /** Its field in a request, and its column in {@code shoppers}. */
        String field() {
            return Json.name(this);
        }
    }

    static Contact phone(String e164) {
        return new Contact(Kind.PHONE, e164);
    }

    /** The one of the two that a request names. */
    static Contact named(Phones phones, @Nullable String phone, @Nullable String email) {
        if (email == null) {
            return phone(phones.require(required("phone", phone, ", or else email")));
        } else if (phone != null) {
            throw Refusal.badField("email", "cannot be given together with phone");
        }
        return new Contact(
                Kind.EMAIL,
                EmailAddress.read(email)
                        .orElseThrow(() -> Refusal.badField("email", "must be an address such as name@example.com")));
    }

    /** For a field that only some forms of a request may leave out. */
    static String required(String field, @Nullable String value, String advice) {
        if (value == null) {
            throw Refusal.badField(field, "is required" + advice);
        }
        return value;
    }
}
