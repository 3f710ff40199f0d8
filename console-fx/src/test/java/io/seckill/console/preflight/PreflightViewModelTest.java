package io.seckill.console.preflight;

import static org.assertj.core.api.Assertions.assertThat;

import io.seckill.console.fixture.Desk;
import io.seckill.console.simulation.Simulator;
import io.seckill.console.text.Formats;
import io.seckill.model.sale.Finding;
import io.seckill.server.fixture.TestNode;
import io.seckill.server.fixture.TestSale;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PreflightViewModelTest {
    @TempDir
    Path home;

    @Test
    void findingsComeWorstFirstInTheMerchantsWordsAndLeadToTheirFix() {
        TestNode node = TestNode.shared();
        TestSale draft = node.sale(node.terms(5).put("draft", true).put("priceMinor", 500));
        try (Desk desk = new Desk()) {
            PreflightViewModel model = new PreflightViewModel(
                    desk.workspace(), new Simulator(desk.workspace().connection(), home));
            model.refresh();
            desk.until(() -> desk.workspace().saleBook().sale(draft.id()).isPresent());
            model.picker().choose(draft.id());
            desk.until(() -> model.checks().get() != null);

            List<Check> checks = model.checks().get();
            assertThat(checks.getFirst().fix()).isEqualTo(Fix.SCHEDULE_DRAFT);
            assertThat(checks)
                    .filteredOn(check -> check.id().equals("price"))
                    .singleElement()
                    .satisfies(price -> {
                        assertThat(price.detail()).contains(Formats.money(500, "EUR"), Formats.money(5000, "EUR"));
                        assertThat(price.fix()).isEqualTo(Fix.EDIT_SALE);
                    });

            model.fix(Fix.SCHEDULE_DRAFT);
            desk.until(() -> model.checks().get().stream()
                    .anyMatch(check -> check.detail().startsWith("5 units are set aside")));
        }
    }

    @Test
    void everyFaultThatTheConsoleCanMendHasAFix() {
        assertThat(Stream.of(Finding.Code.values())
                        .filter(code -> code.found("").result() != Finding.Result.READY && Fix.of(code) == null))
                .containsExactly(
                        Finding.Code.REDIS_DURABILITY_UNKNOWN,
                        Finding.Code.REDIS_NOT_DURABLE,
                        Finding.Code.CLOCKS_APART);
    }
}
