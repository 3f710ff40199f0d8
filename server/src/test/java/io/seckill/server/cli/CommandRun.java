package io.seckill.server.cli;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** A command that was run to its end in this JVM. */
record CommandRun(int exitCode, String output) {
    static CommandRun of(Map<String, String> environment, String... arguments) {
        StringWriter text = new StringWriter();
        PrintWriter writer = new PrintWriter(text, true);
        int exitCode =
                Main.commandLine(environment).setOut(writer).setErr(writer).execute(arguments);
        return new CommandRun(exitCode, text.toString());
    }

    static CommandRun of(String... arguments) {
        return of(Map.of(), arguments);
    }

    /** Starts a command in a JVM of its own, for one that runs until it gets a signal. */
    static Process inBackground(Map<String, String> environment, Path log, String... arguments) throws IOException {
        ProcessBuilder builder = new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-cp",
                System.getProperty("java.class.path"));
        builder.command().addAll(ManagementFactory.getRuntimeMXBean().getInputArguments());
        builder.command().add(Main.class.getName());
        builder.command().addAll(List.of(arguments));
        builder.environment().put("SECKILL_WARM_UP_SECONDS", "0");
        builder.environment().putAll(environment);
        return builder.redirectErrorStream(true).redirectOutput(log.toFile()).start();
    }
}
