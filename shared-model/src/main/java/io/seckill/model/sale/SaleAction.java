package io.seckill.model.sale;

/** The steps of a sale's life that a merchant takes, each a POST under the sale or its campaign. */
public enum SaleAction {
    SCHEDULE,
    PRELOAD,
    PAUSE,
    RESUME,
    END
}
