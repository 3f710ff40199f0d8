package io.seckill.db.local;

import io.seckill.db.Disk;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.StringJoiner;

/** Starts RabbitMQ nodes that share one port mapper. The first starts alone, and the others join it. */
final class RabbitMqFormation {
    private static final int MEMBERS = 3;

    private RabbitMqFormation() {}

    /** Returns the members' URLs, joined by commas. */
    static String form(LocalCluster cluster) throws IOException, InterruptedException {
        StringJoiner urls = new StringJoiner(",");
        int mapperPort = Ports.free();
        for (int number = 0; number < MEMBERS; number++) {
            Home home = cluster.newHome();
            home.remember("rabbitmq.password", cluster.password());
            home.remember("epmd.port", Integer.toString(mapperPort));
            RabbitMq broker = new RabbitMq(home, cluster.programs());
            if (number == 0) {
                cluster.addHelper(home, broker.portMapper());
            }
            Recipe member = new Member(broker, home.folder(broker.name()), number, mapperPort, cluster.password());
            cluster.addMember(home, member, broker.port());
            urls.add(broker.url());
        }
        return urls.toString();
    }

    private record Member(RabbitMq broker, Path folder, int number, int mapperPort, String cookie) implements Recipe {
        @Override
        public String name() {
            return broker.name();
        }

        @Override
        public ProcessBuilder prepare() throws IOException {
            ProcessBuilder builder = broker.prepare();
            builder.environment().put("RABBITMQ_NODENAME", "seckill" + number + "@localhost");
            builder.environment().put("ERL_EPMD_PORT", Integer.toString(mapperPort));
            Disk.replace(folder.resolve(".erlang.cookie"), cookie);
            if (number > 0) {
                Path config = folder.resolve("rabbitmq.conf");
                Disk.replace(config, Files.readString(config) + """
                        cluster_formation.peer_discovery_backend = classic_config
                        cluster_formation.classic_config.nodes.1 = seckill0@localhost
                        cluster_formation.classic_config.nodes.2 = seckill%d@localhost
                        """.formatted(number));
            }
            return builder;
        }

        @Override
        public boolean answers() {
            return broker.answers();
        }
    }
}
