package io.seckill.console.bench;

import static io.seckill.console.bench.Stopwatch.millis;
import static io.seckill.console.bench.Stopwatch.millisToOtherRows;
import static io.seckill.console.bench.Stopwatch.pressing;
import static io.seckill.console.bench.Stopwatch.rows;
import static io.seckill.console.bench.Stopwatch.searching;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.seckill.console.fixture.User;
import io.seckill.model.Ids;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import java.util.function.IntFunction;
import java.util.function.IntToDoubleFunction;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javafx.scene.Scene;
import javafx.scene.control.Label;
import org.junit.jupiter.api.Test;

/** Prints the figures of docs/console.md, which has the command. The suite leaves it out. */
class ConsoleBenchmark {
    private static final int IDLE_SECONDS = 15;

    /** Needs an X display with no other console on it, and {@code xwininfo}. */
    @Test
    void window() throws Exception {
        try (Installation shop = new Installation()) {
            ProcessBuilder console = shop.launcher("console");
            console.environment().put("JAVA_OPTS", "-Duser.home=" + shop.home());
            // The first start may have to build the console.
            millisToWindow(console);
            report("Window", 7, i -> millisToWindow(console));
        }
    }

    @Test
    void largeShop() throws Exception {
        try (Installation shop = new Installation()) {
            LargeShop.fill(shop);
            try (User user = new User(shop.home())) {
                user.finds("home");
                openings();
                products();
                orders();
                schedule(shop);
            }
        }
    }

    /** One crowd after another, as <i>Send a crowd</i> sends them. */
    @Test
    void memory() throws Exception {
        try (Installation shop = new Installation();
                User user = new User(shop.home())) {
            user.click("go-live");
            long startNanos = System.nanoTime();
            while (System.nanoTime() - startNanos < TimeUnit.MINUTES.toNanos(Integer.getInteger("minutes", 10))) {
                user.click("send-crowd").sees("A hidden rehearsal");
                TimeUnit.SECONDS.sleep(50);
                System.gc();
                System.out.printf(
                        "After %.0f s: %.1f MB of heap, %d threads%n",
                        (System.nanoTime() - startNanos) / 1e9,
                        ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed() / 1e6,
                        ManagementFactory.getThreadMXBean().getThreadCount());
            }
        }
    }

    /** With {@code -Dseckill.screenshots=FOLDER}, saves the manual's picture of Live, some seconds after a crowd has bought all. */
    @Test
    void livePicture() throws Exception {
        try (Installation shop = new Installation();
                User user = new User(shop.home()).onLaptop()) {
            user.click("go-live").click("send-crowd").reads("state", "Sold out");
            TimeUnit.SECONDS.sleep(12);
            user.screenshot("live");
        }
    }

    /** Likewise for Simulations. The figures of docs/simulation.md are in the home's benchmark.log. */
    @Test
    void comparisonPicture() throws Exception {
        try (Installation shop = new Installation()) {
            assertThat(shop.launcher("simulate", "--compare", "--force").start().waitFor())
                    .isZero();
            try (User user = new User(shop.home()).onLaptop()) {
                user.click("go-simulations").reads("verdict", "Audit passed").screenshot("comparison");
            }
        }
    }

    private static void openings() {
        opening("home", scene -> !rows(scene, "up-next").isEmpty());
        opening("products", scene -> !rows(scene, "products").isEmpty());
        opening("schedule", scene -> !rows(scene, "timeline").isEmpty());
        opening("preflight", scene -> scene.lookup("#check-stock") != null);
        opening("live", scene -> ((Label) scene.lookup("#available")).getText().matches("\\d.*"));
        opening("orders", scene -> !rows(scene, "orders").isEmpty());
        opening("defences", scene -> !rows(scene, "limits").isEmpty());
        opening("settings", scene -> scene.lookup("#edit-checkout") != null);
    }

    private static void opening(String screen, Predicate<Scene> filled) {
        report("Opening " + screen, 5, i -> {
            // Changing the language drops every screen with all that it has loaded.
            Stream.of("go-simulations", "language", "language").forEach(ConsoleBenchmark::press);
            return millis(pressing("go-" + screen), filled);
        });
    }

    private static void products() {
        millisToOtherRows("products", pressing("go-products"));
        report("A page of products", 15, i -> millisToOtherRows("products", pressing("next-page")));
        report("A search of products", 9, i -> millisToOtherRows("products", searching("number " + (10_001 + i))));
    }

    private static void orders() {
        millisToOtherRows("orders", pressing("go-orders"));
        report("A page of orders", 25, i -> millisToOtherRows("orders", pressing("next-page")));
        Stream.<IntFunction<String>>of(LargeShop::orderId, LargeShop::phone, Ids.SHOPPER::format)
                .forEach(words -> report(
                        "A search of orders like " + words.apply(1),
                        9,
                        i -> millisToOtherRows("orders", searching(words.apply(1 + 111_111 * i)))));
    }

    private static void schedule(Installation shop) throws InterruptedException {
        millisToOtherRows("timeline", pressing("go-schedule"));
        report(
                "Current or past sales",
                9,
                i -> millisToOtherRows("timeline", pressing(i % 2 == 0 ? "past" : "current")));
        report("A search of the schedule", 9, i -> millisToOtherRows("timeline", searching("number " + (100 + i))));
        press("current");
        millis(searching(""), scene -> true);
        idle(shop, "schedule");
        idle(shop, "settings");
    }

    private static void idle(Installation shop, String screen) throws InterruptedException {
        press("go-" + screen);
        TimeUnit.SECONDS.sleep(3);
        Duration server = cpu(shop.server());
        Duration console = cpu(ProcessHandle.current());
        TimeUnit.SECONDS.sleep(IDLE_SECONDS);
        System.out.printf(
                "Leaving %s open, CPU ms a second: server %d, console %d%n",
                screen,
                cpu(shop.server()).minus(server).toMillis() / IDLE_SECONDS,
                cpu(ProcessHandle.current()).minus(console).toMillis() / IDLE_SECONDS);
    }

    private static void press(String id) {
        millis(pressing(id), scene -> true);
    }

    private static Duration cpu(ProcessHandle process) {
        return process.info().totalCpuDuration().orElseThrow();
    }

    private static double millisToWindow(ProcessBuilder console) {
        long startNanos = System.nanoTime();
        Process process = start(console);
        try {
            await().atMost(Duration.ofMinutes(3))
                    .pollInterval(Duration.ofMillis(40))
                    .until(() -> {
                        Process probe = start(new ProcessBuilder("xwininfo", "-name", "Seckill"));
                        return new String(probe.getInputStream().readAllBytes(), UTF_8).contains("IsViewable");
                    });
            return (System.nanoTime() - startNanos) / 1e6;
        } finally {
            Installation.end(process);
        }
    }

    private static Process start(ProcessBuilder command) {
        try {
            return command.start();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static void report(String name, int times, IntToDoubleFunction trial) {
        double[] millis = IntStream.range(0, times).mapToDouble(trial).sorted().toArray();
        System.out.printf("%s: median %.0f ms, slowest %.0f ms%n", name, millis[times / 2], millis[times - 1]);
    }
}
