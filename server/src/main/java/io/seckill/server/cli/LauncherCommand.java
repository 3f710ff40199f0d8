package io.seckill.server.cli;

import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

/** A command that the launcher carries out without this module. It is declared here so that the help lists it. */
abstract class LauncherCommand implements Runnable {
    @Spec
    CommandSpec spec = CommandSpec.create();

    @Override
    public void run() {
        throw new CommandFailure("This command needs the launcher: run ./seckill " + spec.name() + ".");
    }

    @Command(name = "console", description = "Open the desktop console.")
    static final class Console extends LauncherCommand {}

    @Command(name = "simulate", description = "Send a simulated flash crowd at a rehearsal.")
    static final class Simulate extends LauncherCommand {}

    @Command(name = "bench", description = "Measure a private node against a bare HTTP server.")
    static final class Bench extends LauncherCommand {}

    @Command(
            name = "drill",
            description =
                    "Crash, freeze and cut private nodes and services in mid-sale, and check that nothing is lost.")
    static final class Drill extends LauncherCommand {}

    @Command(
            name = "test",
            description = {
                "Install what the tests need, then run the linters and the tests. --all adds the slow ones.",
                "Further arguments go to mvn verify."
            })
    static final class Test extends LauncherCommand {}
}
