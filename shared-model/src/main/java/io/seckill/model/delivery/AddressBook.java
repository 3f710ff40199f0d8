package io.seckill.model.delivery;

import io.seckill.model.Doc;
import java.util.List;

public record AddressBook(
        @Doc("The preferred one first, then the latest used")
        List<SavedAddress> items) {

    public static final int MAX_ITEMS = 20;
}
