package io.seckill.sim.drill;

/** The services that a fault needs. */
public enum Topology {
    SINGLE,
    /** Redis with two replicas and three Sentinels. */
    SENTINEL,
    /** A Redis Cluster of three masters with replicas, and RabbitMQ on three nodes. */
    CLUSTER,
    /** One node and its services, which are replaced by others. */
    ONE_MACHINE
}
