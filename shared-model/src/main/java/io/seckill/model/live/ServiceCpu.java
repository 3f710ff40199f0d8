package io.seckill.model.live;

import io.seckill.model.Doc;

public record ServiceCpu(
        Health.Service service,
        @Doc("The process's CPU time since it started") long cpuMillis) {}
