package io.seckill.server.cli;

import java.io.PrintWriter;
import java.io.StringWriter;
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
}
