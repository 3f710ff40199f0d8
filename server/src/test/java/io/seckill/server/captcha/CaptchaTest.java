package io.seckill.server.captcha;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.seckill.model.ErrorCode;
import io.seckill.model.Ids;
import io.seckill.model.captcha.Captcha;
import io.seckill.model.captcha.ProofOfWork;
import io.seckill.model.signing.Signer;
import io.seckill.server.fixture.Answer;
import io.seckill.server.fixture.Api;
import io.seckill.server.fixture.Eventually;
import io.seckill.server.fixture.TestNode;
import io.seckill.server.fixture.TestSale;
import io.seckill.server.token.Secrets;
import io.seckill.server.web.Caller;
import io.vertx.core.json.JsonObject;
import java.awt.image.BufferedImage;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.time.Instant;
import java.util.Arrays;
import java.util.Base64;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;

class CaptchaTest {
    private final TestNode node = TestNode.shared();

    private TestSale rehearsal(String kind) {
        JsonObject plan = JsonObject.of("stock", 5, "shoppers", 5, "captcha", kind);
        return new TestSale(
                node,
                node.admin().post("/api/admin/rehearsals", plan).expect(201).text("saleId"));
    }

    private Api shopperOf(TestSale rehearsal, int number) {
        return node.as(new Caller.Shopper(number, 0, rehearsal.number()));
    }

    private static Captcha captcha(Api shopper, TestSale sale) {
        return shopper.get("/api/sales/" + sale.id() + "/captcha").expect(200).as(Captcha.class);
    }

    private static Answer answer(Api shopper, TestSale sale, String captchaId, Object answer) {
        return shopper.post(
                "/api/sales/" + sale.id() + "/path", JsonObject.of("captchaId", captchaId, "answer", answer));
    }

    private static int solve(ProofOfWork pow) {
        return IntStream.rangeClosed(0, pow.maxnumber())
                .filter(n -> Secrets.sha256(pow.salt() + n).equals(pow.challenge()))
                .findFirst()
                .orElseThrow();
    }

    private static String payload(ProofOfWork pow, int number) {
        JsonObject fields = JsonObject.of(
                "algorithm",
                pow.algorithm(),
                "challenge",
                pow.challenge(),
                "number",
                number,
                "salt",
                pow.salt(),
                "signature",
                pow.signature(),
                "took",
                12);
        return Base64.getEncoder().encodeToString(fields.encode().getBytes(UTF_8));
    }

    @Test
    void aRightAnswerEarnsAPathThatBuys() {
        TestSale sale = rehearsal("image");
        Api shopper = shopperOf(sale, 1);
        Captcha captcha = captcha(shopper, sale);

        String path = answer(shopper, sale, captcha.captchaId(), " " + captcha.answer() + " ")
                .expect(200)
                .text("path");

        Eventually.holds(() -> assertThat(
                        shopper.post("/api/sales/" + sale.id() + "/buy/" + path).status())
                .isIn(200, 202));
        answer(shopper, sale, captcha.captchaId(), captcha.answer()).expect(ErrorCode.CAPTCHA_FAILED);
    }

    @Test
    void aWrongAnswerUsesUpTheCaptcha() {
        TestSale sale = rehearsal("image");
        Api shopper = shopperOf(sale, 1);

        for (Object wrong : List.of(1, "-1", "", "abc", "99999999999", JsonObject.of())) {
            Captcha captcha = captcha(shopper, sale);
            answer(shopper, sale, captcha.captchaId(), wrong).expect(ErrorCode.CAPTCHA_FAILED);
            answer(shopper, sale, captcha.captchaId(), captcha.answer()).expect(ErrorCode.CAPTCHA_FAILED);
        }
        answer(shopper, sale, null, null).expect(ErrorCode.CAPTCHA_FAILED);
        answer(shopper, sale, "not an id", "1").expect(ErrorCode.CAPTCHA_FAILED);
    }

    @Test
    void aCaptchaIsUselessToAnotherShopperOrSaleAndTheyCannotSpoilIt() {
        TestSale sale = rehearsal("image");
        TestSale another = rehearsal("image");
        Captcha captcha = captcha(shopperOf(sale, 1), sale);

        answer(shopperOf(sale, 2), sale, captcha.captchaId(), captcha.answer()).expect(ErrorCode.CAPTCHA_FAILED);
        answer(shopperOf(another, 1), another, captcha.captchaId(), captcha.answer())
                .expect(ErrorCode.CAPTCHA_FAILED);

        answer(shopperOf(sale, 1), sale, captcha.captchaId(), Integer.valueOf(captcha.answer()))
                .expect(200);
    }

    @Test
    void anExpiredCaptchaFails() {
        TestSale sale = rehearsal("image");
        Signer signer = new Signer(node.parts().settings().secrets(), "captcha");
        Ticket.Owner owner = new Ticket.Owner(sale.number(), 1);
        long now = Instant.now().getEpochSecond();

        answer(shopperOf(sale, 1), sale, new Ticket(Ids.next(), now + 100).id(signer, owner, 7), "７")
                .expect(200);
        answer(shopperOf(sale, 1), sale, new Ticket(Ids.next(), now - 5).id(signer, owner, 7), "7")
                .expect(ErrorCode.CAPTCHA_FAILED);
    }

    @Test
    void ofAnswersSentToTwoNodesAtOnceOneCounts() {
        TestSale sale = rehearsal("image");
        Api shopper = shopperOf(sale, 1);
        Captcha captcha = captcha(shopper, sale);
        JsonObject body = JsonObject.of("captchaId", captcha.captchaId(), "answer", captcha.answer());

        try (TestNode other = node.sibling(Map.of())) {
            var answers = IntStream.range(0, 10)
                    .mapToObj(i -> shopper.on(i % 2 == 0 ? node : other)
                            .sendAsync("POST", "/api/sales/" + sale.id() + "/path", body))
                    .toList();

            assertThat(answers.stream().map(answer -> answer.join().status()))
                    .containsOnly(200, 400)
                    .containsOnlyOnce(200);
        }
    }

    @Test
    void aRealSalesPictureIsAFreshPngWithNoAnswer() throws IOException {
        TestSale sale = node.sale(node.terms(1).put("captcha", "image"));
        Api shopper = node.shopper();

        List<Captcha> captchas =
                Stream.generate(() -> captcha(shopper, sale)).limit(20).toList();

        assertThat(captchas).extracting(Captcha::answer).containsOnlyNulls();
        assertThat(captchas).extracting(Captcha::image).doesNotHaveDuplicates();
        byte[] png = Base64.getDecoder().decode(captchas.get(0).image().replace("data:image/png;base64,", ""));
        BufferedImage picture = ImageIO.read(new ByteArrayInputStream(png));
        long inked = Arrays.stream(picture.getRGB(0, 0, 180, 60, null, 0, 180))
                .filter(rgb -> rgb != -1)
                .count();
        assertThat(inked).isBetween(700L, 4000L);
    }

    @Test
    void neitherStepIsOpenBeforeTheStartOrAfterTheEnd() {
        TestSale early = node.sale(
                node.terms(1).put("startsAt", Instant.now().plusSeconds(1800).toString()));
        TestSale late = node.sale(1);
        node.admin().post(late.adminPath("/end")).expect(200);

        Map.of(early, ErrorCode.NOT_OPEN, late, ErrorCode.ENDED).forEach((sale, code) -> {
            node.shopper().get("/api/sales/" + sale.id() + "/captcha").expect(code);
            answer(node.shopper(), sale, null, null).expect(code);
        });
    }

    @Test
    void proofOfWorkIsSolvedAsAltchaDoesAndWorksOnce() {
        TestSale sale = node.sale(node.terms(1).put("captcha", "pow"));
        Api shopper = node.shopper();
        Captcha captcha = captcha(shopper, sale);
        assertThat(captcha.pow().salt()).matches("[0-9a-f]{16}\\?expires=\\d+&");
        String solution = payload(captcha.pow(), solve(captcha.pow()));

        answer(node.shopper(), sale, captcha.captchaId(), solution).expect(ErrorCode.CAPTCHA_FAILED);
        answer(shopper, sale, captcha(shopper, sale).captchaId(), solution).expect(ErrorCode.CAPTCHA_FAILED);
        answer(shopper, sale, captcha.captchaId(), solution).expect(200);
        answer(shopper, sale, captcha.captchaId(), solution).expect(ErrorCode.CAPTCHA_FAILED);

        Captcha unsolved = captcha(shopper, sale);
        answer(
                        shopper,
                        sale,
                        unsolved.captchaId(),
                        payload(unsolved.pow(), unsolved.pow().maxnumber() + 1))
                .expect(ErrorCode.CAPTCHA_FAILED);
    }

    @Test
    void proofOfWorkHardensWithLoadAndEasesAfterIt() {
        Difficulty difficulty = new Difficulty();

        List<Integer> rush =
                IntStream.range(0, 3000).mapToObj(i -> difficulty.next(10_000)).toList();

        assertThat(rush).isSorted().startsWith(Difficulty.EASIEST).endsWith(Difficulty.HARDEST);
        assertThat(difficulty.next(11_000)).isEqualTo(Difficulty.HARDEST);
        assertThat(difficulty.next(13_000)).isEqualTo(Difficulty.EASIEST);
    }

    @Test
    void everySumHasItsAnswerAndNoAnswerIsAGoodGuess() {
        SplittableRandom random = new SplittableRandom(1);
        Map<Integer, Integer> counts = new HashMap<>();

        for (int i = 0; i < 50_000; i++) {
            Sum sum = Sum.random(random);
            assertThat(Integer.parseInt(sum.text().substring(0, 3))
                            + Integer.parseInt(sum.text().substring(3, 5)))
                    .isEqualTo(sum.answer());
            counts.merge(sum.answer(), 1, Integer::sum);
        }

        assertThat(Collections.max(counts.values())).isLessThan(50_000 / 500);
    }
}
