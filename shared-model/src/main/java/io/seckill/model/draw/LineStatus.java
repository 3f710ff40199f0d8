package io.seckill.model.draw;

import io.seckill.model.Doc;
import java.util.List;

/** A fair start's public status, the same for everyone. */
public record LineStatus(
        @Doc("Each size of the sale's campaign of sizes, or the sale alone")
        List<SizeLine> sizes) {
    public SizeLine of(String saleId) {
        return sizes.stream()
                .filter(size -> size.saleId().equals(saleId))
                .findFirst()
                .orElseThrow();
    }
}
