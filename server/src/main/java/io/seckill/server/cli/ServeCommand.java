package io.seckill.server.cli;

import io.seckill.server.node.Node;
import io.seckill.server.platform.Settings;
import java.net.URI;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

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

    @Override
    public Integer call() throws InterruptedException {
        Map<String, String> environment = Main.environment(spec);
        Settings settings = Settings.from(environment);
        Node node = Node.start(settings);
        Runtime.getRuntime().addShutdownHook(new Thread(node::close, "drain"));
        System.out.println("Seckill is ready at " + url(settings.host(), node.port()));
        return Main.runUntilStopped();
    }

    /** Where a program on this machine reaches a node that listens on {@code host}. */
    static URI url(String host, int port) {
        String reachable = Set.of("0.0.0.0", "::").contains(host) ? "127.0.0.1" : host;
        return URI.create("http://" + (reachable.contains(":") ? "[" + reachable + "]" : reachable) + ":" + port);
    }
}
