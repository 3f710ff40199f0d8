package io.seckill.sim.bench;

import io.seckill.db.MysqlUrl;
import io.seckill.model.Ids;
import io.seckill.model.product.NewProduct;
import io.seckill.sim.harness.ChildJvm;
import io.seckill.sim.harness.HarnessFailure;
import io.seckill.sim.harness.Sql;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Both commands on a large shop, from start to end, beside the database's own dump and load; and a sale beside a backup. */
final class Backups implements Scenario {
    private static final String COPY = "own_load";

    @Override
    public String name() {
        return "backup";
    }

    @Override
    public List<Figure> measure(Rig rig) throws Exception {
        fill(rig);
        Path dump = rig.folder().resolve("dump.sql");
        Path file = rig.folder().resolve("shop.backup");
        ProcessBuilder dumper = dumper(rig);
        double dumping = seconds(rig, "own dump", () -> runClient(rig, dumper.redirectOutput(dump.toFile())));
        double backingUp = seconds(
                rig, "backup", () -> command(rig, "backup", file, "home").awaitSuccess());
        rig.note(
                "",
                "the dump has " + Figure.number(Files.size(dump) / 1e6) + " MB, and the backup "
                        + Figure.number(Files.size(file) / 1e6));
        double restoring = seconds(
                rig, "restore", () -> command(rig, "restore", file, "restored").awaitSuccess());
        double loading;
        try (Sql sql = rig.connectToLedger()) {
            sql.update("CREATE DATABASE " + COPY + " CHARACTER SET utf8mb4");
            loading = seconds(
                    rig,
                    "own load",
                    () -> runClient(rig, client(rig, "mariadb", COPY).redirectInput(dump.toFile())));
            sql.update("DROP DATABASE " + COPY);
        }
        rig.restartNode();
        AllWin.warmUp(rig);
        List<Commits> alone = new ArrayList<>();
        List<Commits> beside = new ArrayList<>();
        for (int run = 0; run < rig.options().runs; run++) {
            alone.add(AllWin.run(rig, "alone", rig.options().seconds));
            beside.add(sellBeside(rig, file));
        }
        return List.of(
                Figure.atMost(1.5, "backup, s", backingUp, "mariadb-dump", dumping),
                Figure.atMost(1.5, "restore, s", restoring, "its load", loading),
                Figure.atLeast(
                        0.7,
                        "orders/s beside one",
                        Figure.median(beside, Commits::perSecond),
                        "all-win",
                        Figure.median(alone, Commits::perSecond)));
    }

    /** With the node stopped. The sales are over, so that it builds no gates for them afterwards. */
    private static void fill(Rig rig) {
        String product = rig.admin()
                .products()
                .create(new NewProduct("backup", "Kettle", "", FilledShop.PRICE_MINOR, "EUR", 0))
                .id();
        rig.node().stop();
        try (Sql sql = rig.connectToLedger()) {
            FilledShop shop = new FilledShop(sql, rig.options().ledgerOrders);
            shop.addShoppers(Ids.PRODUCT.parse(product));
            shop.addOpenSales();
            shop.addBigSale();
            sql.update("UPDATE sales SET phase = 'closed', starts_at = 1, ends_at = 2");
            sql.update("DROP TABLE bench_numbers");
            rig.note("filled", Figure.number((double) sql.number("SELECT COUNT(*) FROM orders")) + " orders");
        }
    }

    /** The backup starts with the crowd, and is stopped with it. */
    private static Commits sellBeside(Rig rig, Path file) throws Exception {
        try (Requests requests = AllWin.requests(rig, rig.options().seconds, Shopper::buy)) {
            ChildJvm backup = command(rig, "backup", file, "home");
            try {
                Commits commits = Commits.measure(rig, "beside", requests, rig.options().seconds);
                if (ProcessHandle.of(backup.pid()).isEmpty()) {
                    backup.awaitSuccess();
                    rig.note("", "the backup ended before the sale did");
                }
                return commits;
            } finally {
                backup.stop();
            }
        }
    }

    private static ChildJvm command(Rig rig, String name, Path file, String home) throws IOException {
        ChildJvm command = ChildJvm.seckill(
                List.of(),
                List.of(
                        name,
                        file.toString(),
                        "--home",
                        rig.folder().resolve(home).toString()),
                Map.of(),
                0,
                rig.folder().resolve(name + ".log"));
        rig.stopAtExit(command::stop);
        return command;
    }

    /** MySQL refuses its rows for tables with generated columns. They are small, and leaving them out favours the yardstick. */
    private static ProcessBuilder dumper(Rig rig) {
        ProcessBuilder dumper = client(rig, "mariadb-dump", "--single-transaction", "--hex-blob");
        try (Sql sql = rig.connectToLedger()) {
            dumper.command()
                    .addAll(sql.list(
                            "SELECT DISTINCT table_name FROM information_schema.columns WHERE table_schema = DATABASE() AND generation_expression <> ''",
                            row -> "--ignore-table-data=seckill." + row.getString(1)));
        }
        dumper.command().add("seckill");
        return dumper;
    }

    private static ProcessBuilder client(Rig rig, String program, String... arguments) {
        String url = rig.setting("SECKILL_MYSQL_URL");
        ProcessBuilder builder = new ProcessBuilder(
                program,
                "--no-defaults",
                "-h127.0.0.1",
                "-P" + URI.create(url).getPort(),
                "-u" + MysqlUrl.parse(url).user());
        builder.command().addAll(List.of(arguments));
        builder.environment().put("MYSQL_PWD", MysqlUrl.parse(url).password());
        return builder;
    }

    private static void runClient(Rig rig, ProcessBuilder client) throws IOException, InterruptedException {
        Path log = rig.folder().resolve("client.log");
        if (client.redirectError(log.toFile()).start().waitFor() != 0) {
            throw new HarnessFailure(client.command().getFirst() + " failed: " + Files.readString(log));
        }
    }

    private interface Work {
        void run() throws IOException, InterruptedException;
    }

    private static double seconds(Rig rig, String label, Work work) throws IOException, InterruptedException {
        long startNanos = System.nanoTime();
        work.run();
        double seconds = (System.nanoTime() - startNanos) / 1e9;
        rig.note(label, Figure.number(seconds) + " s");
        return seconds;
    }
}
