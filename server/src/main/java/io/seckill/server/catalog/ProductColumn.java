package io.seckill.server.catalog;

import io.seckill.server.spreadsheet.Column;
import java.util.List;

/** What a file may say of a product, under our own headers and those of Shopify and WooCommerce. */
enum ProductColumn implements Column {
    SKU("sku", "variant sku", "货号", "商品编码"),
    NAME("name", "title", "product name", "商品名称", "名称"),
    PRICE("price", "variant price", "regular price", "价格", "售价"),
    CURRENCY("currency", "币种", "货币"),
    STOCK("stock", "variant inventory qty", "inventory quantity", "quantity", "qty", "库存"),
    DESCRIPTION("description", "body (html)", "描述"),
    SIZE("size", "尺码", "尺寸"),
    COLOUR("colour", "color", "颜色"),
    /** What the variants of one article share. Without it, that is their name. */
    ARTICLE("article", "handle", "url handle", "parent", "款号");

    @SuppressWarnings("ImmutableEnumChecker") // List.of gives an immutable one.
    private final List<String> names;

    ProductColumn(String... names) {
        this.names = List.of(names);
    }

    @Override
    public boolean required() {
        return this == SKU || this == NAME || this == PRICE;
    }

    @Override
    public List<String> names() {
        return names;
    }
}
