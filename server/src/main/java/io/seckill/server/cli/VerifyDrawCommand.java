package io.seckill.server.cli;

import io.seckill.model.draw.Draw;
import io.seckill.model.draw.DrawCheck;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.net.ConnectException;
import java.net.URI;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
        name = "verify-draw",
        description = {
            "Recompute a draw, or a fair start's lobby, from what its server publishes.",
            "It exits 1 if the result differs, and 2 if the draw cannot be read."
        })
final class VerifyDrawCommand implements Callable<Integer> {
    private static final int UNREADABLE = 2;

    @Spec
    CommandSpec spec = CommandSpec.create();

    @Parameters(paramLabel = "SALE_URL", converter = HttpUrl.class, description = "As in http://HOST/api/sales/ID")
    URI sale = URI.create("");

    @Override
    public Integer call() throws InterruptedException {
        DrawCheck.Report report;
        try {
            report = new DrawCheck().check(sale);
        } catch (IOException | UncheckedIOException e) {
            String cause = e instanceof ConnectException ? "Cannot reach " + sale : String.valueOf(e.getMessage());
            spec.commandLine().getErr().println("seckill: " + Shell.printable(cause));
            return UNREADABLE;
        }
        Draw draw = report.draw();
        PrintWriter out = spec.commandLine().getOut();
        out.println("Seed hash      " + Shell.printable(draw.seedHash()));
        out.println("Entries        " + draw.entries());
        out.println("Winners        " + report.winners());
        if (draw.outsideSource() != null) {
            out.println("Outside value  " + Shell.printable(draw.outsideValue() + " (" + draw.outsideSource() + ")"));
        }
        report.faults().forEach(fault -> out.println("  " + Shell.printable(fault)));
        if (!report.faults().isEmpty()) {
            out.println("The published result DIFFERS from the one that the published data give.");
            return ExitCode.SOFTWARE;
        }
        out.println("The result is right, provided that the seed hash is the one shown before the sale opened.");
        if (draw.outsideSource() == null) {
            out.println("With no outside value, it cannot show that someone who could read the seed added no entries.");
        }
        out.println("Those who joined the line after the entries closed are outside this proof.");
        return ExitCode.OK;
    }
}
