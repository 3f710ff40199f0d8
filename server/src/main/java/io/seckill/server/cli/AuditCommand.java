package io.seckill.server.cli;

import io.seckill.model.Json;
import io.seckill.model.client.AdminClient;
import io.seckill.model.sale.Audit;
import io.seckill.model.sale.Sale;
import io.seckill.model.sale.SaleState;
import java.io.PrintWriter;
import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
        name = "audit",
        description = {
            "Check every sale's books; exit 1 if one is off.",
            "It signs in as admin with the home's password. SECKILL_API_KEY or SECKILL_ADMIN_PASSWORD in the environment"
                    + " take its place with --url. What is not running in the home is started for the audit."
        })
final class AuditCommand implements Callable<Integer> {
    private static final String ROW = "%-19s %-9s %9s %9s %7s %9s %9s %9s  %-5s %s%n";

    @Spec
    CommandSpec spec = CommandSpec.create();

    @Mixin
    HomeOption home = new HomeOption();

    @Option(
            names = "--url",
            paramLabel = "URL",
            converter = HttpUrl.class,
            description = "Audit this server instead of a home.")
    @Nullable
    URI url;

    @Override
    public Integer call() {
        if (url == null) {
            return HomeNode.withServer(home.path(), this::audit);
        }
        return audit(url, Main.environment(spec));
    }

    private int audit(URI server, Map<String, String> variables) {
        AdminClient admin = Admin.signIn(server, variables);
        List<Sale> sales = AdminClient.all(admin.sales()::list).stream()
                .filter(sale -> sale.state() != SaleState.DRAFT)
                .toList();
        PrintWriter out = spec.commandLine().getOut();
        if (!sales.isEmpty()) {
            out.printf(
                    ROW, "sale", "state", "stock", "available", "queued", "held", "paid", "returned", "books", "name");
        }
        int off = 0;
        for (Sale sale : sales) {
            Audit audit = admin.sales().audit(sale.id());
            print(out, sale, audit);
            off += audit.balanced() ? 0 : 1;
        }
        out.printf("Sales audited: %d. %s%n", sales.size(), off == 0 ? "All are balanced." : "OFF: " + off + ".");
        return off == 0 ? ExitCode.OK : ExitCode.SOFTWARE;
    }

    private static void print(PrintWriter out, Sale sale, Audit audit) {
        out.printf(
                ROW,
                sale.id(),
                Json.name(sale.state()),
                audit.stock(),
                audit.available(),
                audit.queued(),
                audit.held(),
                audit.paid(),
                audit.returned(),
                audit.balanced() ? "ok" : "OFF",
                Shell.printable(sale.name()));
        audit.problems().forEach(problem -> out.println("  " + problem));
    }
}
