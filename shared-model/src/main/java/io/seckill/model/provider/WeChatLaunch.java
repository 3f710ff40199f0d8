package io.seckill.model.provider;

import com.fasterxml.jackson.annotation.JsonProperty;

/** What a page inside WeChat passes, as it is, to {@code WeixinJSBridge.invoke("getBrandWCPayRequest", ...)}. */
public record WeChatLaunch(
        String appId,
        String timeStamp,
        String nonceStr,
        @JsonProperty("package") String prepay,
        String signType,
        String paySign) {}
