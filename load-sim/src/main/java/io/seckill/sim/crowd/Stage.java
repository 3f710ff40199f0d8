package io.seckill.sim.crowd;

/** What surrounds a Gatling simulation: it provides the crowd, and is told when the crowd starts and when it is gone. */
public interface Stage {
    Crowd crowd();

    /** Returns when the crowd is to start. */
    void before();

    void after();
}
