package io.seckill.console.simulation;

import static io.seckill.console.text.Messages.tr;

import io.seckill.console.text.Messages;
import io.seckill.model.Json;
import io.seckill.model.sale.Allocation;
import io.seckill.model.sale.Pipeline;
import io.seckill.model.simulation.Run;

/** The simulator's English names in the user's language. One that is not known here stays as it is. */
final class Names {
    private Names() {}

    static String of(Run run) {
        return ofRun(run.label(), run.pipeline());
    }

    static String ofRun(String label, Pipeline pipeline) {
        if (label.equals(Json.name(pipeline))) {
            return Messages.label(pipeline);
        }
        if (label.endsWith("/s")) {
            return tr("%s shoppers a second", label.replace("/s", ""));
        }
        return label.endsWith(" shoppers") ? tr("%s shoppers", label.replace(" shoppers", "")) : of(label);
    }

    static String of(String name) {
        return switch (name) {
            case "first come" -> Messages.label(Allocation.FIRST_COME);
            case "fair start" -> Messages.label(Allocation.FAIR_START);
            case "draw" -> Messages.label(Allocation.DRAW);
            case "people" -> tr("People");
            case "repeat-clickers" -> tr("Repeat-clickers");
            case "path guessers" -> tr("Path guessers");
            case "CPU of the load generator's machine" -> tr("This machine's CPU");
            case "Server CPU" -> tr("The server's CPU");
            case "Password checks" -> tr("Password checks");
            case "Taking purchases" -> tr("Taking purchases");
            case "Storing orders in MySQL" -> tr("Storing orders");
            case "Recording payments" -> tr("Recording payments");
            default -> name;
        };
    }
}
