package io.seckill.model.payment;

import io.seckill.model.Doc;
import io.seckill.model.provider.WeChatLaunch;
import org.jspecify.annotations.Nullable;

/** Has one of the three ways. */
public record WayToPay(
        long totalMinor,
        @Doc("Where to send the shopper") @Nullable String url,
        @Doc("The text of a QR code to draw") @Nullable String qrCode,
        @Doc("For a page inside WeChat") @Nullable WeChatLaunch wechat) {

    public static WayToPay at(long totalMinor, String url) {
        return new WayToPay(totalMinor, url, null, null);
    }
}
