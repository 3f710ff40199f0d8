package io.seckill.server.node;

/** The share of the work that a node takes. Every role answers HTTP, for health and metrics at least. */
public enum NodeRole {
    ALL,
    /** Answers shoppers and staff, and relays purchases. */
    API,
    /** Stores orders, expires holds, keeps sales' time and sends webhooks. */
    WORKER;

    public boolean works() {
        return this != API;
    }
}
