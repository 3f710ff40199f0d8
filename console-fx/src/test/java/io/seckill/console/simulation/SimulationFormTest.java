package io.seckill.console.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import io.seckill.console.fixture.Desk;
import io.seckill.console.form.Choice;
import io.seckill.console.form.Form;
import io.seckill.model.sale.Allocation;
import io.seckill.model.simulation.Arrival;
import io.seckill.model.simulation.Scenario;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class SimulationFormTest {
    @Test
    void asksNothingThatTheSimulatorWouldRefuse() {
        try (Desk desk = new Desk()) {
            List<String> options = new ArrayList<>();
            Form form = new SimulationForm(desk.workspace(), options::addAll).form();
            Desk.type(form, "shoppers", "50");
            Desk.type(form, "duration", "3");
            choose(form, "arrival", Optional.of(Arrival.AT_ONCE));
            assertThat(Desk.field(form, "duration").shown().get()).isFalse();

            choose(form, "scenario", Scenario.CAPACITY);
            desk.send(form);
            assertThat(options).containsExactly("--scenario", "capacity", "--duration", "3");
        }
    }

    @Test
    void aFairStartIsRehearsedWithoutAComparison() {
        try (Desk desk = new Desk()) {
            List<String> options = new ArrayList<>();
            Form form = new SimulationForm(desk.workspace(), options::addAll).form();
            choose(form, "scenario", Scenario.FLASH_CROWD);
            choose(form, "allocation", Optional.of(Allocation.FAIR_START));
            Desk.type(form, "walk-away", "30");

            desk.send(form);

            assertThat(options)
                    .containsExactly("--scenario", "flash-crowd", "--allocation", "fair_start", "--walk-away", "30");
        }
    }

    private static void choose(Form form, String id, Object option) {
        pick((Choice<?>) Desk.field(form, id), option);
    }

    private static <T> void pick(Choice<T> choice, Object option) {
        choice.chosen().set(choice.options().get(choice.options().indexOf(option)));
    }
}
