package io.seckill.sim.drill;

import static java.util.Objects.requireNonNull;

import io.seckill.db.MysqlUrl;
import io.seckill.db.local.LocalServices;
import io.seckill.db.local.Service;
import io.seckill.model.client.AdminClient;
import io.seckill.sim.harness.ChildJvm;
import io.seckill.sim.harness.Sql;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** A shop on one machine: a home's services and one node. */
final class Machine implements AutoCloseable {
    private static final List<String> QUICK_START = List.of("-XX:TieredStopAtLevel=1");

    private final Path home;
    private final LocalServices services;
    private final ChildJvm node;
    private final AdminClient admin;

    Machine(Path home, int port, Map<String, String> shopSettings) throws IOException, InterruptedException {
        this.home = home;
        services = LocalServices.start(home);
        try {
            Map<String, String> settings = new HashMap<>(services.environment());
            settings.putAll(shopSettings);
            settings.put("SECKILL_PORT", Integer.toString(port));
            node = ChildJvm.seckill(QUICK_START, List.of("serve"), settings, port, log(home));
            services.closeFirst(node::stop);
            node.awaitReady();
            admin = AdminClient.signIn(url(), "admin", requireNonNull(settings.get("SECKILL_ADMIN_PASSWORD")));
        } catch (IOException | InterruptedException | RuntimeException e) {
            services.close();
            throw e;
        }
    }

    static void restore(Path file, Path home) throws IOException, InterruptedException {
        command("restore", file, home);
    }

    void backUp(Path file) throws IOException, InterruptedException {
        command("backup", file, home);
    }

    private static void command(String name, Path file, Path home) throws IOException, InterruptedException {
        ChildJvm.seckill(QUICK_START, List.of(name, file.toString(), "--home", home.toString()), Map.of(), 0, log(home))
                .awaitSuccess();
    }

    private static Path log(Path home) {
        return home.resolveSibling(home.getFileName() + ".log");
    }

    URI url() {
        return URI.create("http://127.0.0.1:" + node.port());
    }

    AdminClient admin() {
        return admin;
    }

    Sql connectToLedger() {
        return new Sql(MysqlUrl.parse(requireNonNull(services.environment().get("SECKILL_MYSQL_URL"))));
    }

    /** Every process ends at once, with no time to finish anything. */
    void lose() {
        ProcessHandle.of(node.pid()).ifPresent(ProcessHandle::destroyForcibly);
        Stream.of(Service.values()).forEach(services::kill);
    }

    @Override
    public void close() {
        services.close();
    }
}
