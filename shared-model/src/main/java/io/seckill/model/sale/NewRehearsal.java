package io.seckill.model.sale;

import io.seckill.model.Doc;
import io.seckill.model.Limit;
import io.seckill.model.WhenAbsent;
import org.jspecify.annotations.Nullable;

public record NewRehearsal(
        @Limit(min = 1, max = NewSale.MAX_STOCK) int stock,
        @Limit(min = 1, max = NewRehearsal.MAX_SHOPPERS) int shoppers,
        @WhenAbsent("\"batched\"") Pipeline pipeline,
        @WhenAbsent("\"none\"") CaptchaKind captcha,

        @Limit(min = 5, max = NewSale.MAX_WINDOW_SECONDS) @WhenAbsent("600") @Nullable
        Integer paymentWindowSeconds,

        @Limit(min = 1, max = NewSale.MAX_QUANTITY) @WhenAbsent("1")
        int maxQuantity,

        @Doc("A draw needs a pipeline with a gate, and is drawn when its sale is ended") @WhenAbsent("\"first_come\"")
        Allocation allocation,

        @Doc("For a fair start, which also needs a gate: the seconds from now to its start")
        @Limit(min = 1, max = 3600)
        @WhenAbsent("60")
        int lobbySeconds,

        @Doc("For a fair start")
        @Limit(min = NewSale.MIN_CLAIM_SECONDS, max = NewSale.MAX_CLAIM_SECONDS)
        @WhenAbsent("90")
        int claimSeconds) {

    public static final int MAX_SHOPPERS = 10_000_000;

    public NewRehearsal(
            int stock,
            int shoppers,
            Pipeline pipeline,
            CaptchaKind captcha,
            @Nullable Integer paymentWindowSeconds,
            int maxQuantity,
            Allocation allocation) {
        this(
                stock,
                shoppers,
                pipeline,
                captcha,
                paymentWindowSeconds,
                maxQuantity,
                allocation,
                60,
                NewSale.CLAIM_SECONDS);
    }

    /** First come, first served. */
    public NewRehearsal(
            int stock,
            int shoppers,
            Pipeline pipeline,
            CaptchaKind captcha,
            @Nullable Integer paymentWindowSeconds,
            int maxQuantity) {
        this(stock, shoppers, pipeline, captcha, paymentWindowSeconds, maxQuantity, Allocation.FIRST_COME);
    }

    public static NewRehearsal of(int stock, int shoppers) {
        return new NewRehearsal(stock, shoppers, Pipeline.BATCHED, CaptchaKind.NONE, 600, 1);
    }
}
