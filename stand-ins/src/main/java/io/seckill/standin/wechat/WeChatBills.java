package io.seckill.standin.wechat;

import io.seckill.standin.payment.Answer;
import io.seckill.standin.payment.China;
import io.seckill.standin.payment.Request;
import io.seckill.standin.payment.Trade;
import io.vertx.core.json.JsonObject;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;

/**
 * A day's trade bill, in which every cell starts with a backtick and sums are in yuan.
 *
 * @param refusal makes the signed error of a code and a message
 */
record WeChatBills(BiFunction<String, String, Answer.Early> refusal) {
    static final String DOWNLOAD = "/v3/billdownload/file";

    private static final String HEADER = "\uFEFF交易时间,公众账号ID,商户号,特约商户号,设备号,微信订单号,商户订单号,用户标识,交易类型,交易状态,付款银行,"
            + "货币种类,应结订单金额,代金券金额,微信退款单号,商户退款单号,退款金额,充值券退款金额,退款类型,退款状态,商品名称,商户数据包,"
            + "手续费,费率,订单金额,申请退款金额,费率备注";
    private static final String SUMMARY = "总交易单数,应结订单总金额,退款总金额,充值券退款总金额,手续费总金额,订单总金额,申请退款总金额";

    JsonObject link(String server, Request request, List<Trade> trades, Instant now) {
        return JsonObject.of(
                "hash_type",
                "SHA1",
                "hash_value",
                China.digest("SHA-1", file(request, trades, now)),
                "download_url",
                server + DOWNLOAD + "?bill_date=" + request.query().get("bill_date"));
    }

    String file(Request request, List<Trade> trades, Instant now) {
        LocalDate day = LocalDate.parse(request.query().getOrDefault("bill_date", ""));
        if (!day.isBefore(China.day(now))) {
            throw refusal.apply("STATEMENT_CREATING", "账单生成中");
        }
        return of(trades, day).orElseThrow(() -> refusal.apply("NO_STATEMENT_EXIST", "账单文件不存在"));
    }

    /** Empty for a day on which nothing happened. */
    private static Optional<String> of(List<Trade> trades, LocalDate day) {
        List<String> rows = new ArrayList<>();
        for (Trade trade : trades) {
            if (trade.isPaid() && China.day(trade.paidAt).equals(day)) {
                rows.add(row(trade, trade.paidAt, "SUCCESS", trade.amount, 0, "0,`0", ""));
            }
            trade.refunds.stream()
                    .filter(refund -> China.day(refund.created).equals(day))
                    .forEach(refund -> rows.add(row(
                            trade,
                            refund.created,
                            "REFUND",
                            0,
                            refund.amount,
                            refund.reference + ",`" + refund.name,
                            WeChatStandIn.status(refund))));
        }
        return rows.isEmpty()
                ? Optional.empty()
                : Optional.of(String.join(
                        "\r\n",
                        HEADER,
                        String.join("\r\n", rows),
                        SUMMARY,
                        "`" + rows.size() + ",`0.00".repeat(6),
                        ""));
    }

    private static String row(
            Trade trade, Instant at, String state, long paid, long refunded, String refundIds, String refundState) {
        return "`"
                + String.join(
                        ",`",
                        China.TIME.format(at),
                        WeChatStandIn.APP_ID,
                        WeChatStandIn.MERCHANT_ID,
                        "0",
                        "",
                        trade.chargeId,
                        trade.attemptId,
                        "payer",
                        "NATIVE",
                        state,
                        "OTHERS",
                        trade.currency,
                        China.yuan(paid),
                        "0.00",
                        refundIds,
                        China.yuan(refunded),
                        "0.00",
                        refunded == 0 ? "" : "ORIGINAL",
                        refundState,
                        trade.description,
                        "",
                        "0.00000",
                        "0.60%",
                        China.yuan(paid),
                        China.yuan(refunded),
                        "");
    }
}
