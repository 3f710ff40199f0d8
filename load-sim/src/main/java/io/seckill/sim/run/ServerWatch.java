package io.seckill.sim.run;

import io.seckill.model.client.ApiException;
import io.seckill.model.live.Health.Service;
import io.seckill.model.live.NodeStatus;
import io.seckill.model.live.ServiceCpu;
import io.seckill.model.live.Status;
import io.seckill.sim.admin.Target;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** What the server's nodes and services spend during a run, from the differences of their own counters. */
final class ServerWatch {
    private static final int MAX_MISSES = 5;
    /** CPU time is counted in steps of 10 ms, too coarse for a share of a shorter time than this. */
    private static final long SHORTEST_SAMPLE_MILLIS = 200;

    private final Target target;
    private final Map<String, NodeStatus> nodes = new HashMap<>();
    private final Map<Service, Long> lastServiceCpu = new EnumMap<>(Service.class);
    private final Map<Service, Long> serviceCpuMillis = new EnumMap<>(Service.class);
    private final Set<Service> inSight = EnumSet.noneOf(Service.class);
    private long lastStatements = -1;
    private long statements;
    private long cpuMillis;
    private double peakCpu;
    private int misses;

    ServerWatch(Target target) {
        this.target = target;
        Status first = target.call(admin -> admin.live().status());
        first.serviceCpu().forEach(cpu -> serviceCpuMillis.put(cpu.service(), 0L));
        add(first);
    }

    /** A busy server may miss a sample. One that stays away ends the simulation, whose crowd would only wait. */
    void sample() {
        try {
            add(target.call(admin -> admin.live().status()));
            misses = 0;
        } catch (ApiException | UncheckedIOException e) {
            if (++misses == MAX_MISSES) {
                throw e;
            }
        }
    }

    private void add(Status status) {
        for (NodeStatus node : status.nodes()) {
            NodeStatus before = nodes.put(node.id(), node);
            if (before != null) {
                long spent = node.cpuMillis() - before.cpuMillis();
                long elapsed = Duration.between(before.at(), node.at()).toMillis();
                cpuMillis += spent;
                if (elapsed >= SHORTEST_SAMPLE_MILLIS) {
                    peakCpu = Math.max(peakCpu, (double) spent / (elapsed * node.cores()));
                }
            }
        }
        addServices(status);
        Long total = status.mysqlStatements();
        if (total != null) {
            statements += lastStatements < 0 ? 0 : Math.max(0, total - lastStatements);
            lastStatements = total;
        }
    }

    /** A service counts only if it was in the first sample and is in the latest, so that no part of the run is missing. */
    private void addServices(Status status) {
        inSight.clear();
        for (ServiceCpu now : status.serviceCpu()) {
            inSight.add(now.service());
            Long before = lastServiceCpu.put(now.service(), now.cpuMillis());
            long spent = before == null ? 0 : Math.max(0, now.cpuMillis() - before);
            serviceCpuMillis.computeIfPresent(now.service(), (_, sum) -> sum + spent);
        }
    }

    Map<Service, Long> serviceCpuMillis() {
        Map<Service, Long> seen = new TreeMap<>(serviceCpuMillis);
        seen.keySet().retainAll(inSight);
        return seen;
    }

    boolean seesAllServices() {
        return serviceCpuMillis().size() == Service.values().length;
    }

    /** The nodes' and that of the services which can be seen. */
    long allCpuMillis() {
        return cpuMillis
                + serviceCpuMillis().values().stream()
                        .mapToLong(Long::longValue)
                        .sum();
    }

    int cores() {
        return nodes.values().stream().mapToInt(NodeStatus::cores).sum();
    }

    /** The nodes' alone. */
    long cpuMillis() {
        return cpuMillis;
    }

    long statements() {
        return statements;
    }

    /** The busiest node's share of its cores in its busiest second. */
    double peakCpu() {
        return peakCpu;
    }
}
