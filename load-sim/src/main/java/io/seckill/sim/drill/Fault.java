package io.seckill.sim.drill;

import com.google.errorprone.annotations.Immutable;
import io.seckill.db.local.Service;
import io.seckill.model.Json;
import io.seckill.standin.mail.MailStandIn;
import io.seckill.standin.payment.Notices;
import java.time.Duration;

/** What a drill can do to the system. */
public enum Fault {
    KILL_NODE(round -> Injections.killNode(round, round.random().nextInt(Stage.API_NODES))),
    KILL_WORKER(round -> Injections.killNode(round, Stage.WORKER)),
    KILL_REDIS(round -> Injections.kill(round, Service.REDIS)),
    KILL_RABBITMQ(round -> Injections.kill(round, Service.RABBITMQ)),
    KILL_MYSQL(round -> Injections.kill(round, Service.MYSQL)),
    FREEZE_NODE(round -> Injections.freeze(
            round, round.stage().node(round.random().nextInt(Stage.API_NODES)).pid(), 7)),
    FREEZE_WORKER(
            round -> Injections.freeze(round, round.stage().node(Stage.WORKER).pid(), 7)),
    FREEZE_REDIS(round -> Injections.freeze(round, round.stage().services().pid(Service.REDIS), 3)),
    FREEZE_RABBITMQ(round -> Injections.freeze(round, round.stage().services().pid(Service.RABBITMQ), 5)),
    FREEZE_MYSQL(round -> Injections.freeze(round, round.stage().services().pid(Service.MYSQL), 11)),
    CUT_REDIS(round -> Injections.cut(round, Service.REDIS, new Tap.Trigger(Injections.IN_RESERVATION, true))),
    CUT_RABBITMQ(round -> Injections.cut(round, Service.RABBITMQ, new Tap.Trigger(Injections.IN_RESERVATION, false))),
    CUT_MYSQL(round -> Injections.cut(round, Service.MYSQL, new Tap.Trigger("COMMIT", false))),
    EMPTY_REDIS(Injections::emptyRedis, Topology.SINGLE, true),
    RESTORE_REDIS(Injections::restoreRedis, Topology.SINGLE, true),
    WIPE_RABBITMQ(Injections::wipeRabbitMq),
    STARVE_MYSQL_POOL(Injections::starveMysqlPool),
    SWITCH_OVER_MYSQL(Blockages::switchOverMysql),
    FILL_REDIS(Blockages::fillRedis),
    ALARM_RABBITMQ(Blockages::alarmRabbitMq),
    POISON_MESSAGE(Injections::poison),
    DELIVER_TWICE(Injections::deliverTwice),
    INFLATE_GATE(round -> Injections.inflate(round, false), Topology.SINGLE, true),
    ROLLING_RESTART(Injections::rollingRestart),
    SKEW_CLOCK(Injections::skewClock),
    LOSE_NOTICES(round -> Upsets.notices(round, Notices.Fate.LOST)),
    REPEAT_NOTICES(round -> Upsets.notices(round, Notices.Fate.REPEATED)),
    REORDER_NOTICES(round -> Upsets.notices(round, Notices.Fate.HELD)),
    FORGE_NOTICES(Upsets::forgeNotices),
    FOREIGN_PAYMENTS(Upsets::foreignPayments),
    SLOW_PROVIDER(round -> Upsets.provider(round, faults -> faults.slow(Duration.ofSeconds(3)))),
    PROVIDER_DOWN(round -> Upsets.provider(round, faults -> faults.down(true))),
    CUT_PROVIDER(round -> Upsets.provider(round, faults -> faults.loseAnswers(Payers.COUNT))),
    KILL_CALLERS(Upsets::killCallers),
    /** All of the round's payers pay as their holds end. */
    PAY_AT_EXPIRY(Upsets::endure),
    DEFER_MAIL(round -> Upsets.mail(round, MailStandIn.Fate.DEFER)),
    CUT_MAIL(round -> Upsets.mail(round, MailStandIn.Fate.DIE, MailStandIn.Fate.TAKE_AND_DIE)),
    SENTINEL_FAILOVER(Injections::sentinelFailover, Topology.SENTINEL, false),
    LOSE_CLUSTER_MASTER(Injections::loseClusterMaster, Topology.CLUSTER, true),
    LOSE_QUORUM_LEADER(Injections::loseQuorumLeader, Topology.CLUSTER, false),
    /** The inflated gate with the ledger's guard defeated. The judge must fail it, so it runs only when named. */
    SABOTAGE(round -> Injections.inflate(round, true), Topology.SINGLE, true);

    @Immutable
    interface Injection {
        /** Harms the system, mends it, and calls {@link Round#expectSelling} each time that the service is back. */
        void inject(Round round) throws Exception;
    }

    private final Injection injection;
    private final Topology topology;
    private final boolean mayReject;

    Fault(Injection injection) {
        this(injection, Topology.SINGLE, false);
    }

    Fault(Injection injection, Topology topology, boolean mayReject) {
        this.injection = injection;
        this.topology = topology;
        this.mayReject = mayReject;
    }

    void inject(Round round) throws Exception {
        injection.inject(round);
    }

    public Topology topology() {
        return topology;
    }

    /** Only where Redis loses or falsifies data may an accepted purchase end as rejected. */
    boolean mayReject() {
        return mayReject;
    }

    public String label() {
        return Json.name(this).replace('_', '-');
    }
}
