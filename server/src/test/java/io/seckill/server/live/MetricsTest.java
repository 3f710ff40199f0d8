package io.seckill.server.live;

import static org.assertj.core.api.Assertions.assertThat;

import io.seckill.model.ErrorCode;
import io.seckill.server.fixture.Eventually;
import io.seckill.server.fixture.TestNode;
import io.seckill.server.fixture.TestSale;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

class MetricsTest {
    private static final String METRICS = "/api/admin/metrics";
    private static final Pattern METRIC = Pattern.compile("\\b([a-z]+(?:_[a-z]+)+)\\b(?!\\()(?:\\{([^}]*)})?");
    private static final Pattern LABEL = Pattern.compile("\\b(?!job=)\\w+=\"[^\"]*\"");

    private final TestNode node = TestNode.shared();

    private static List<String> scrape(TestNode node) {
        return node.admin()
                .get(METRICS)
                .expect(200)
                .text()
                .lines()
                .filter(line -> !line.startsWith("#"))
                .toList();
    }

    static double value(TestNode node, String series) {
        String line = scrape(node).stream()
                .filter(each -> each.startsWith(series + " "))
                .findFirst()
                .orElseThrow();
        return Double.parseDouble(line.substring(series.length()));
    }

    @Test
    void eachMetricAndLabelThatAnAlertNamesIsExported() throws IOException {
        List<String> exported = scrape(node);
        List<MatchResult> named = Files.readAllLines(Path.of("../deploy/prometheus-alerts.yml")).stream()
                .filter(line -> line.strip().startsWith("expr:"))
                .flatMap(line -> METRIC.matcher(line).results())
                .toList();
        assertThat(named).hasSizeGreaterThan(10);
        for (MatchResult metric : named) {
            List<String> labels = LABEL.matcher(String.valueOf(metric.group(2)))
                    .results()
                    .map(MatchResult::group)
                    .toList();
            assertThat(exported)
                    .as(metric.group())
                    .anyMatch(line -> line.matches(metric.group(1) + "[{ ].*")
                            && labels.stream().allMatch(line::contains));
        }
    }

    @Test
    void requestsAreCountedUnderLabelsThatNoRequestChooses() {
        String soldOut = "seckill_requests_total{outcome=\"sold_out\",route=\"POST /api/sales/{id}/buy/{path}\"}";
        String timed = "seckill_request_duration_seconds_count";
        double soldOutBefore = value(node, soldOut);
        double timedBefore = value(node, timed);
        TestSale sale = node.sale(1);
        sale.buy(node.shopper()).expect(202);
        sale.buy(node.shopper()).expect(ErrorCode.SOLD_OUT);
        node.anonymous().get("/api/made-up/c0ffee");
        node.anonymous().get("/api/sales/s_c0ffee");
        Eventually.holds(() -> {
            assertThat(value(node, soldOut)).isGreaterThan(soldOutBefore);
            assertThat(value(node, timed)).isGreaterThanOrEqualTo(timedBefore + 3);
        });
        assertThat(scrape(node)).noneMatch(line -> line.contains("c0ffee") || line.contains(sale.id()));
    }

    @Test
    void onlyStaffMayScrape() {
        node.anonymous().get(METRICS).expect(ErrorCode.UNAUTHENTICATED);
        node.shopper().get(METRICS).expect(ErrorCode.UNAUTHENTICATED);
    }
}
