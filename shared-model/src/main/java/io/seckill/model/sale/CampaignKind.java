package io.seckill.model.sale;

public enum CampaignKind {
    /** Sales that start at the same instant form a time slot. */
    SLOTS,
    /** One article in several options, which share their times, captcha, path and limit. */
    SIZES
}
