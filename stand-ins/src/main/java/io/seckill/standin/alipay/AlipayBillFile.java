package io.seckill.standin.alipay;

import io.seckill.standin.payment.China;
import io.seckill.standin.payment.Trade;
import io.vertx.core.buffer.Buffer;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.Charset;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/** A day's bill: a ZIP of two CSV files, in GBK. */
final class AlipayBillFile {
    private static final Charset GBK = Charset.forName("GBK");
    private static final String HEADER = "支付宝交易号,商户订单号,业务类型,商品名称,创建时间,完成时间,门店编号,门店名称,操作员,终端号,对方账户,"
            + "订单金额（元）,商家实收（元）,支付宝红包（元）,集分宝（元）,支付宝优惠（元）,商家优惠（元）,券核销金额（元）,券名称,"
            + "商家红包消费金额（元）,卡消费金额（元）,退款批次号/请求号,服务费（元）,分润（元）,备注";

    private AlipayBillFile() {}

    static List<String> rows(List<Trade> trades, LocalDate day) {
        List<String> rows = new ArrayList<>();
        for (Trade trade : trades) {
            if (trade.isPaid() && China.day(trade.paidAt).equals(day)) {
                rows.add(row(trade, "交易", trade.paidAt, trade.amount, ""));
            }
            trade.refunds.stream()
                    .filter(refund -> refund.state == Trade.RefundState.DONE
                            && China.day(refund.created).equals(day))
                    .forEach(refund -> rows.add(row(trade, "退款", refund.created, -refund.amount, refund.name)));
        }
        return rows;
    }

    static Buffer zip(List<String> rows) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ZipOutputStream zip = new ZipOutputStream(bytes, GBK)) {
            zip.putNextEntry(new ZipEntry("2088_业务明细(汇总).csv"));
            zip.write("#支付宝业务汇总查询\r\n门店编号,门店名称,交易订单总笔数\r\n合计,,0\r\n".getBytes(GBK));
            zip.putNextEntry(new ZipEntry("2088_业务明细.csv"));
            zip.write(String.join("\r\n", "#支付宝业务明细查询", HEADER, String.join("\r\n", rows), "#---业务明细列表结束---")
                    .getBytes(GBK));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return Buffer.buffer(bytes.toByteArray());
    }

    private static String row(Trade trade, String kind, Instant at, long fen, String refundName) {
        return String.join(
                ",",
                trade.chargeId + "\t",
                trade.attemptId + "\t",
                kind,
                trade.foreign ? "茶, 两盒" : trade.description,
                China.TIME.format(trade.created),
                China.TIME.format(at),
                "\t,\t,\t,\t,**(138****0000)\t",
                China.yuan(fen),
                China.yuan(fen),
                "0.00,0.00,0.00,0.00,0.00,,0.00,0.00",
                refundName + "\t",
                "0.00,0.00,");
    }
}
