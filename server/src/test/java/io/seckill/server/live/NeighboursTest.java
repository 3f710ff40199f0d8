package io.seckill.server.live;

import static org.assertj.core.api.Assertions.assertThat;

import io.seckill.model.live.Health.Service;
import io.seckill.model.live.ServiceCpu;
import io.seckill.server.fixture.TestNode;
import io.seckill.server.platform.Clock;
import io.seckill.server.platform.Settings;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;

@EnabledOnOs(OS.LINUX)
class NeighboursTest {
    private final TestNode node = TestNode.shared();

    @Test
    void theStatusHasTheCpuTimeOfEachLocalService() {
        assertThat(Watcher.client(node).status().serviceCpu())
                .allMatch(cpu -> cpu.cpuMillis() > 0)
                .extracting(ServiceCpu::service)
                .containsExactly(Service.values());
    }

    @Test
    void aServiceBehindAProxyOrSentinelsIsNotMistakenForTheOneNextDoor() throws IOException {
        try (ServerSocket proxy = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            Map<String, String> variables = new HashMap<>(node.environment());
            variables.put("SECKILL_RABBITMQ_URL", "amqp://127.0.0.1:" + proxy.getLocalPort());
            variables.compute("SECKILL_REDIS_URL", (_, url) -> url.replace("redis:", "redis-sentinel:"));

            assertThat(new Neighbours(Settings.from(variables), new Clock()).cpuTimes())
                    .extracting(ServiceCpu::service)
                    .containsExactly(Service.MYSQL);
        }
    }
}
