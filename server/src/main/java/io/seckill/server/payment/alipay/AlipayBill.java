package io.seckill.server.payment.alipay;

import io.seckill.server.payment.provider.Mainland;
import io.seckill.server.payment.provider.Outcome;
import io.seckill.server.payment.provider.Transaction;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.charset.Charset;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.zip.ZipInputStream;

/** Reads a day's trade bill: a ZIP of CSV files in GBK, of which one has a row for each payment and refund. */
final class AlipayBill {
    private static final Charset GBK = Charset.forName("GBK");
    private static final int MAX_BYTES = 128 << 20;
    private static final String FIRST_COLUMN = "支付宝交易号";
    private static final Pattern TIME = Pattern.compile("\\s*\\d{4}-\\d\\d-\\d\\d \\d\\d:\\d\\d:\\d\\d\\s*");

    private AlipayBill() {}

    static Outcome<List<Transaction>> read(byte[] zipped) {
        try (ZipInputStream zip = new ZipInputStream(new ByteArrayInputStream(zipped), GBK)) {
            while (zip.getNextEntry() != null) {
                List<String> lines = new String(zip.readNBytes(MAX_BYTES), GBK)
                        .lines()
                        .filter(line -> !line.startsWith("#") && !line.isBlank())
                        .toList();
                if (zip.read() >= 0) {
                    return new Outcome.Refused<>("Alipay's bill is larger than " + (MAX_BYTES >> 20) + " MB");
                }
                if (!lines.isEmpty() && lines.getFirst().startsWith(FIRST_COLUMN)) {
                    List<String> header = cells(lines.getFirst());
                    return new Outcome.Done<>(lines.stream()
                            .skip(1)
                            .flatMap(line -> row(header, cells(line)).stream())
                            .toList());
                }
            }
        } catch (IOException | IllegalArgumentException | IndexOutOfBoundsException | ArithmeticException expected) {
            // Reported below: half a list would hide what the other half holds.
        }
        return new Outcome.Unknown<>("Alipay's bill cannot be read");
    }

    private static Optional<Transaction> row(List<String> header, List<String> cells) {
        // Commas in another shop's subject push the later cells along. The time of completion shows how far.
        int completed = header.indexOf("完成时间");
        int shift = 0;
        while (!TIME.matcher(cells.get(completed + shift)).matches()
                || TIME.matcher(cells.get(completed + shift + 1)).matches()) {
            shift++;
        }
        String chargeId = cells.getFirst();
        long fen = Math.abs(Mainland.fen(cells.get(header.indexOf("订单金额（元）") + shift)));
        return switch (cells.get(header.indexOf("业务类型"))) {
            case "交易" ->
                Optional.of(
                        new Transaction.Charge(chargeId, cells.get(header.indexOf("商户订单号")), fen, Mainland.CURRENCY));
            case "退款" ->
                Optional.of(AlipayProvider.refund(
                        chargeId, cells.get(header.indexOf("退款批次号/请求号") + shift), fen, Transaction.RefundState.DONE));
            default -> Optional.empty();
        };
    }

    private static List<String> cells(String line) {
        return Arrays.stream(line.split(",", -1)).map(String::strip).toList();
    }
}
