package io.seckill.standin.wechat;

import io.seckill.standin.payment.Answer;
import io.vertx.core.json.JsonObject;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;

/** WeChat's own sign-in, by which a shop learns who is paying inside WeChat. */
final class WeChatSignInPages {
    private final String appSecret;
    private final Set<String> codes = ConcurrentHashMap.newKeySet();

    WeChatSignInPages(String appSecret) {
        this.appSecret = appSecret;
    }

    String appSecret() {
        return appSecret;
    }

    /** It works once. */
    String newCode() {
        String code = UUID.randomUUID().toString().replace("-", "");
        codes.add(code);
        return code;
    }

    /** Sends the shopper straight back, with a code. */
    Answer authorize(Map<String, String> query) {
        if (!WeChatStandIn.APP_ID.equals(query.get("appid")) || !"snsapi_base".equals(query.get("scope"))) {
            return Answer.text(400, "appid 或 scope 参数错误");
        }
        String back = query.getOrDefault("redirect_uri", "");
        return Answer.redirect(
                back + (back.contains("?") ? "&" : "?") + "code=" + newCode() + "&state=" + query.get("state"));
    }

    /** Even a refusal comes with status 200. */
    Answer payer(Map<String, String> query) {
        if (!WeChatStandIn.APP_ID.equals(query.get("appid")) || !appSecret.equals(query.get("secret"))) {
            return Answer.json(200, JsonObject.of("errcode", 40_125, "errmsg", "invalid appsecret"));
        }
        return Answer.json(
                200,
                codes.remove(query.getOrDefault("code", ""))
                        ? JsonObject.of("openid", WeChatStandIn.OPEN_ID, "scope", "snsapi_base")
                        : JsonObject.of("errcode", 40_029, "errmsg", "invalid code"));
    }
}
