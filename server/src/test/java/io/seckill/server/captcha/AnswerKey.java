package io.seckill.server.captcha;

import io.seckill.model.Ids;
import io.seckill.model.signing.Signer;
import io.seckill.server.fixture.TestSale;
import java.util.stream.IntStream;

/** Stands in for a shopper's eyes: with the test node's own secret, a captcha's id tells the answer to its sum. */
public final class AnswerKey {
    private AnswerKey() {}

    public static int of(TestSale sale, String shopperId, String captchaId) {
        Signer signer = new Signer(sale.node().parts().settings().secrets(), "captcha");
        Ticket.Genuine captcha =
                Ticket.read(signer, new Ticket.Owner(sale.number(), Ids.SHOPPER.parse(shopperId)), captchaId);
        return IntStream.range(0, 1000)
                .filter(answer -> captcha.answeredBy(signer, answer))
                .findFirst()
                .orElseThrow();
    }
}
