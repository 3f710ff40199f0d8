package io.seckill.sim.bench;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The conditions of a run. The defaults are those of the published figures. */
final class BenchOptions {
    @Option(names = "--seconds", paramLabel = "N", description = "The length of a measured run (default: 10).")
    int seconds = 10;

    @Option(names = "--runs", paramLabel = "N", description = "Runs to take the median of (default: 3).")
    int runs = 3;

    @Option(names = "--warm-up", paramLabel = "N", description = "Seconds of load before measuring (default: 20).")
    int warmUpSeconds = 20;

    @Option(names = "--shoppers", paramLabel = "N", description = "The size of real-crowd (default: 50000).")
    int shoppers = 50_000;

    @Option(
            names = "--ledger-orders",
            paramLabel = "N",
            description =
                    "Orders that big-ledger and routes store, and the most entries of fair-start and open-pages (default: 5000000).")
    int ledgerOrders = 5_000_000;

    @Option(
            names = "--calls",
            paramLabel = "WORD",
            split = ",",
            description = "Have routes time only the calls that hold one of these words, and only in the largest shop.")
    List<String> calls = new ArrayList<>();

    @Option(
            names = "--jfr",
            paramLabel = "DIR",
            description = "Record the node with Flight Recorder into this folder, a file for each run.")
    @Nullable
    Path recordings;

    @Option(names = "--set", paramLabel = "NAME=VALUE", description = "Give the node a setting other than its default.")
    Map<String, String> settings = new LinkedHashMap<>();

    // Not the system's temporary folder, which is often in memory, where a flush costs nothing.
    @Option(
            names = "--dir",
            paramLabel = "DIR",
            description = "Where the data lives during the run (default: target in the checkout).")
    Path parentFolder = Path.of(System.getProperty("seckill.home", ".seckill")).resolveSibling("target");
}
