package io.seckill.server.payment.wechat;

import com.fasterxml.jackson.databind.JsonNode;
import io.seckill.server.payment.provider.Mainland;
import io.seckill.server.payment.provider.Outcome;
import io.seckill.server.payment.provider.Transaction;
import io.seckill.server.payment.provider.Transaction.RefundState;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** Reads WeChat Pay's payments and refunds, from its API and from its bill. */
final class WeChatTransactions {
    private WeChatTransactions() {}

    /** The total counts, not the payer's share of it, which a coupon lessens. */
    static Transaction.Charge charge(JsonNode trade) {
        JsonNode amount = trade.path("amount");
        return new Transaction.Charge(
                trade.path("transaction_id").asText(),
                trade.path("out_trade_no").asText(),
                amount.path("total").asLong(),
                amount.path("currency").asText(Mainland.CURRENCY));
    }

    static Transaction.Refund refund(JsonNode refund) {
        return refund(
                refund.path("transaction_id").asText(),
                refund.path("refund_id").asText(),
                refund.path("out_refund_no").asText(),
                refund.path("amount").path("refund").asLong(),
                refund.path(refund.has("refund_status") ? "refund_status" : "status")
                        .asText());
    }

    /** Every cell of a row starts with a backtick. The rows end at the heading of the totals, which has none. */
    static Outcome<List<Transaction>> bill(String text) {
        try {
            List<String> header = List.of(text.lines().findFirst().orElse("").split(",", -1));
            return new Outcome.Done<>(text.lines()
                    .skip(1)
                    .takeWhile(line -> line.startsWith("`"))
                    .flatMap(line -> row(header, List.of(line.split(",`", -1))).stream())
                    .toList());
        } catch (IllegalArgumentException | IndexOutOfBoundsException | ArithmeticException e) {
            return new Outcome.Unknown<>("WeChat Pay's bill cannot be read");
        }
    }

    private static Optional<Transaction> row(List<String> header, List<String> cells) {
        Function<String, String> cell = name -> cells.get(header.indexOf(name));
        // These follow free text, so they are counted from the end.
        Function<String, Long> fen =
                name -> Mainland.fen(cells.get(header.indexOf(name) + cells.size() - header.size()));
        return switch (cell.apply("交易状态")) {
            case "SUCCESS" ->
                Optional.of(new Transaction.Charge(
                        cell.apply("微信订单号"), cell.apply("商户订单号"), fen.apply("订单金额"), cell.apply("货币种类")));
            case "REFUND" ->
                Optional.of(refund(
                        cell.apply("微信订单号"),
                        cell.apply("微信退款单号"),
                        cell.apply("商户退款单号"),
                        fen.apply("申请退款金额"),
                        cell.apply("退款状态")));
            default -> Optional.empty();
        };
    }

    /** An abnormal refund has left the merchant's account and can still be finished there, so it is not owed again. */
    private static Transaction.Refund refund(
            String chargeId, String reference, String refundId, long fen, String status) {
        RefundState state = switch (status) {
            case "SUCCESS" -> RefundState.DONE;
            case "CLOSED", "FAIL" -> RefundState.FAILED;
            default -> RefundState.PENDING;
        };
        String failure = state == RefundState.FAILED
                ? "WeChat Pay closed the refund"
                : status.equals("ABNORMAL")
                        ? "The shopper's bank refused it: finish it on WeChat Pay's merchant platform"
                        : "";
        return new Transaction.Refund(chargeId, reference, refundId, fen, Mainland.CURRENCY, state, failure);
    }
}
