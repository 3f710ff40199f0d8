package io.seckill.model.provider;

public enum ProviderName {
    STRIPE("Stripe"),
    ALIPAY("Alipay"),
    WECHAT("WeChat Pay");

    private final String title;

    ProviderName(String title) {
        this.title = title;
    }

    /** As its maker spells it. */
    public String title() {
        return title;
    }
}
