package io.seckill.sim;

import static org.assertj.core.api.Assertions.assertThat;

import io.seckill.model.simulation.Progress;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OptionsTest {
    @TempDir
    Path home;

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            --shoppers 0                            | --shoppers must be from 1 to 2,000,000
            --stock -1                              | --stock must be from 1
            --shoppers many                         | is not an int
            --duration 0                            | --duration must be from 1
            --scenario stampede                     | not one of flash-crowd, shopping, purchase, browse, bots, capacity
            --pipeline fast                         | not one of database, optimistic, cached, queued, batched
            --rounds 10                             | --rounds applies only to shopping, purchase and browse
            --arrival at-once --duration 5          | --duration applies only
            --compare --pipeline queued             | --pipeline applies only to a single run
            --pipelines batched,batched             | two or more different
            --repeats 3                             | --repeats applies only to a comparison
            --compare --repeats 0                   | --repeats must be from 1 to 15
            --compare --scenario bots               | A comparison runs
            --compare --allocation draw             | A draw runs only on
            --compare --allocation fair-start       | A fair start runs flash-crowd or bots
            --scenario browse --allocation fair-start | A fair start runs flash-crowd or bots
            --pipeline cached --allocation fair_start | A fair start runs only on
            --walk-away 30                          | --walk-away applies only to a fair start
            --scenario bots --walk-away 101         | --walk-away must be from 0 to 100
            --expect 50000                          | --sale and --expect go together
            --sale x --expect 5 --compare           | no comparison
            --scenario capacity --shoppers 5        | takes --start-rate
            --scenario capacity --start-rate 9 --max-rate 8 | --start-rate must be from 1 to 8
            --generators 0                          | --generators must be from 1
            --json no/such/folder/out.json          | cannot write
            --url shop.example.com                  | --url must look like
            --url http://admin:secret@127.0.0.1     | --url must look like
            --url http://127.0.0.1:1                | Set SECKILL_API_KEY or SECKILL_ADMIN_PASSWORD
            --shoppers 10                           | No server is running in
            diff one two                            | one is neither a file nor a kept simulation
            """)
    void aMistakeIsRefusedBeforeAnythingStarts(String options, String message) {
        Command command = run(options);

        assertThat(command.status()).isEqualTo(Main.REFUSED);
        assertThat(command.err()).contains(message);
        assertThat(home).isEmptyDirectory();
    }

    @Test
    void aProgramIsToldOfAMistakeInJson() {
        assertThat(run("--supervised --shopers 5").events())
                .singleElement()
                .isInstanceOfSatisfying(
                        Progress.Failed.class,
                        failed -> assertThat(failed.message()).contains("--shopers"));
    }

    private Command run(String options) {
        List<String> arguments = new ArrayList<>(List.of(options.split(" ")));
        arguments.addAll(List.of("--home", home.toString()));
        return Command.run(Map.of(), arguments, event -> {});
    }
}
