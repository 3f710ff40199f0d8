package io.seckill.server.cli;

import io.seckill.server.node.Node;
import io.seckill.server.node.NodeRole;
import io.seckill.server.platform.Settings;
import java.net.URI;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;
import picocli.CommandLine.TypeConversionException;

@Command(
        name = "serve",
        description = {
            "Run one node against the services that the environment names.",
            "It needs SECKILL_MYSQL_URL, SECKILL_REDIS_URL, SECKILL_RABBITMQ_URL and SECKILL_SECRET, and at its first"
                    + " start SECKILL_ADMIN_PASSWORD. It listens on SECKILL_HOST (127.0.0.1) and SECKILL_PORT (8080)."
                    + " SIGTERM drains it."
        })
final class ServeCommand implements Callable<Integer> {
    @Spec
    CommandSpec spec = CommandSpec.create();

    @Option(
            names = "--role",
            paramLabel = "ROLE",
            converter = RoleName.class,
            description = "api answers shoppers and staff; worker stores orders, expires holds and sends webhooks; all"
                    + " does both (default: SECKILL_ROLE, or all).")
    @Nullable
    NodeRole role;

    static final class RoleName implements ITypeConverter<NodeRole> {
        @Override
        public NodeRole convert(String name) {
            return Arrays.stream(NodeRole.values())
                    .filter(known -> known.name().equalsIgnoreCase(name))
                    .findFirst()
                    .orElseThrow(() -> new TypeConversionException("expected api, worker or all, not " + name));
        }
    }

    @Override
    public Integer call() throws InterruptedException {
        Map<String, String> environment = new HashMap<>(Main.environment(spec));
        if (role != null) {
            environment.put("SECKILL_ROLE", role.name());
        }
        Settings settings = Settings.from(environment);
        Node node = Node.start(settings);
        Runtime.getRuntime().addShutdownHook(new Thread(node::close, "drain"));
        System.out.println("Seckill is ready at " + url(settings, node.port()));
        return Main.runUntilStopped();
    }

    /** Where a program on this machine reaches the node. */
    static URI url(Settings settings, int port) {
        String scheme = settings.optional("SECKILL_TLS_CERT").isPresent() ? "https://" : "http://";
        String host = settings.host();
        String reachable = Set.of("0.0.0.0", "::").contains(host) ? "127.0.0.1" : host;
        return URI.create(scheme + (reachable.contains(":") ? "[" + reachable + "]" : reachable) + ":" + port);
    }
}
