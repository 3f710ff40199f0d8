package io.seckill.server.payment.wechat;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import io.seckill.model.provider.ConnectionTest;
import io.seckill.server.payment.provider.Outcome;
import io.seckill.server.payment.provider.Wire;
import io.vertx.core.http.HttpMethod;
import java.net.URLEncoder;
import java.util.Map;
import java.util.Optional;

/**
 * Learns the {@code openid} that JSAPI needs, through the official account's silent sign-in.
 *
 * @param baseUrl replaces both of WeChat's hosts
 */
record WeChatSignIn(Wire wire, Optional<String> baseUrl, String appId, String appSecret) {
    /** Tells the order's page whose {@code code} it has been given. */
    private static final String STATE = "wechat-pay";

    private static final int INVALID_CODE = 40_029;

    /** WeChat wants the parameters in this order. */
    String page(String returnUrl) {
        return baseUrl.orElse("https://open.weixin.qq.com") + "/connect/oauth2/authorize?appid=" + appId
                + "&redirect_uri=" + URLEncoder.encode(returnUrl, UTF_8)
                + "&response_type=code&scope=snsapi_base&state=" + STATE + "#wechat_redirect";
    }

    Outcome<String> openId(String code) {
        return exchange(code)
                .then(answer -> answer.hasNonNull("openid")
                        ? new Outcome.Done<>(answer.path("openid").asText())
                        : new Outcome.Refused<>(reason(answer)));
    }

    /** WeChat looks at the code only once it has accepted the secret. */
    Outcome<ConnectionTest> test() {
        return exchange("connection-test")
                .map(answer -> answer.path("errcode").asInt() == INVALID_CODE
                        ? ConnectionTest.PASSED
                        : new ConnectionTest(
                                ConnectionTest.Finding.KEY_REFUSED,
                                "The AppSecret is not accepted. " + reason(answer)));
    }

    private Outcome<JsonNode> exchange(String code) {
        String url = baseUrl.orElse("https://api.weixin.qq.com") + "/sns/oauth2/access_token?appid=" + appId
                + "&secret=" + URLEncoder.encode(appSecret, UTF_8) + "&code=" + URLEncoder.encode(code, UTF_8)
                + "&grant_type=authorization_code";
        return wire.send(HttpMethod.GET, url, Map.of(), "")
                .map(answer -> Wire.json(answer.body().toString()));
    }

    private static String reason(JsonNode answer) {
        return "WeChat: " + answer.path("errcode").asText() + " "
                + answer.path("errmsg").asText();
    }

    @Override
    public String toString() {
        return appId;
    }
}
