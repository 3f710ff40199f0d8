package io.seckill.sim.drill;

import com.google.errorprone.annotations.Immutable;
import io.seckill.db.local.Service;
import io.seckill.model.Json;
import io.seckill.standin.mail.MailStandIn;
import io.seckill.standin.payment.Notices;
import java.time.Duration;

/** What a drill can do to the system. */
public enum Fault {
    KILL_NODE(
            "A node gets SIGKILL, and is restarted",
            round -> Injections.killNode(round, round.random().nextInt(Stage.API_NODES))),
    KILL_WORKER("The worker gets SIGKILL, and is restarted", round -> Injections.killNode(round, Stage.WORKER)),
    KILL_REDIS("Redis gets SIGKILL, and is restarted", round -> Injections.kill(round, Service.REDIS)),
    KILL_RABBITMQ("RabbitMQ gets SIGKILL, and is restarted", round -> Injections.kill(round, Service.RABBITMQ)),
    KILL_MYSQL("MySQL gets SIGKILL, and is restarted", round -> Injections.kill(round, Service.MYSQL)),
    FREEZE_NODE(
            "A node gets SIGSTOP for 7 s",
            round -> Injections.freeze(
                    round,
                    round.stage().node(round.random().nextInt(Stage.API_NODES)).pid(),
                    7)),
    FREEZE_WORKER(
            "The worker gets SIGSTOP for 7 s",
            round -> Injections.freeze(round, round.stage().node(Stage.WORKER).pid(), 7)),
    FREEZE_REDIS(
            "Redis gets SIGSTOP for 3 s",
            round -> Injections.freeze(round, round.stage().services().pid(Service.REDIS), 3)),
    FREEZE_RABBITMQ(
            "RabbitMQ gets SIGSTOP for 5 s",
            round -> Injections.freeze(round, round.stage().services().pid(Service.RABBITMQ), 5)),
    FREEZE_MYSQL(
            "MySQL gets SIGSTOP for 11 s",
            round -> Injections.freeze(round, round.stage().services().pid(Service.MYSQL), 11)),
    CUT_REDIS(
            "A purchase arrives, and its answer is cut off",
            round -> Injections.cut(round, Service.REDIS, new Tap.Trigger(Injections.IN_RESERVATION, true))),
    CUT_RABBITMQ(
            "A message arrives, and its answer is cut off",
            round -> Injections.cut(round, Service.RABBITMQ, new Tap.Trigger(Injections.IN_RESERVATION, false))),
    CUT_MYSQL(
            "A commit arrives, and its answer is cut off",
            round -> Injections.cut(round, Service.MYSQL, new Tap.Trigger("COMMIT", false))),
    EMPTY_REDIS("FLUSHALL, with orders queued", Injections::emptyRedis, Topology.SINGLE, true),
    RESTORE_REDIS("Redis restarts from an older copy", Injections::restoreRedis, Topology.SINGLE, true),
    WIPE_RABBITMQ("The broker comes back with no data", Injections::wipeRabbitMq),
    STARVE_MYSQL_POOL("The ledger's tables are locked for 6 s", Injections::starveMysqlPool),
    SWITCH_OVER_MYSQL("The primary is read-only, and every node's health must say so", Blockages::switchOverMysql),
    FILL_REDIS("Redis is full, and staff must still pause and resume", Blockages::fillRedis),
    ALARM_RABBITMQ("The broker's disk alarm is on, and orders must still be held", Blockages::alarmRabbitMq),
    POISON_MESSAGE("The queues get unreadable messages", Injections::poison),
    DELIVER_TWICE("A copy of each message goes to a random queue", Injections::deliverTwice),
    INFLATE_GATE(
            "Redis gets 500 units that the ledger must refuse",
            round -> Injections.inflate(round, false),
            Topology.SINGLE,
            true),
    ROLLING_RESTART("Each node in turn gets SIGTERM", Injections::rollingRestart),
    SKEW_CLOCK("A node's clock is 30 s off, by faketime", Injections::skewClock),
    LOSE_NOTICES("The provider's notices never come", round -> Upsets.notices(round, Notices.Fate.LOST)),
    REPEAT_NOTICES("The provider's notices come three times", round -> Upsets.notices(round, Notices.Fate.REPEATED)),
    REORDER_NOTICES(
            "The provider's notices come late and backwards", round -> Upsets.notices(round, Notices.Fate.HELD)),
    FORGE_NOTICES("Notices claim payments under a wrong key", Upsets::forgeNotices),
    FOREIGN_PAYMENTS("Another shop takes payments on the same account", Upsets::foreignPayments),
    SLOW_PROVIDER(
            "The provider's answers take 3 s",
            round -> Upsets.provider(round, faults -> faults.slow(Duration.ofSeconds(3)))),
    PROVIDER_DOWN("The provider answers 503", round -> Upsets.provider(round, faults -> faults.down(true))),
    CUT_PROVIDER(
            "The provider acts, and its answers are cut off",
            round -> Upsets.provider(round, faults -> faults.loseAnswers(Payers.COUNT))),
    KILL_CALLERS("Every node is killed between a provider's call and its row", Upsets::killCallers),
    PAY_AT_EXPIRY("Everyone pays within half a second of their deadline", Upsets::endure),
    DEFER_MAIL("The mail server answers 451", round -> Upsets.mail(round, MailStandIn.Fate.DEFER)),
    CUT_MAIL(
            "The mail server hangs up in a message, or just after it",
            round -> Upsets.mail(round, MailStandIn.Fate.DIE, MailStandIn.Fate.TAKE_AND_DIE)),
    NODES_BEFORE_SEAL(
            "Both nodes die just before a fair start; the worker seals it",
            round -> Sealing.loseNodes(round, Sealing.When.BEFORE)),
    NODES_AT_SEAL(
            "The nodes and the worker die as a fair start is sealed",
            round -> Sealing.loseNodes(round, Sealing.When.AT)),
    NODES_AFTER_SEAL(
            "Both nodes die while a fair start's turns wait to be claimed",
            round -> Sealing.loseNodes(round, Sealing.When.AFTER)),
    REDIS_BEFORE_SEAL(
            "Redis and its data are lost just before a fair start",
            round -> Sealing.loseRedis(round, Sealing.When.BEFORE),
            Topology.SINGLE,
            true),
    REDIS_AT_SEAL(
            "Redis and its data are lost as a fair start is sealed",
            round -> Sealing.loseRedis(round, Sealing.When.AT),
            Topology.SINGLE,
            true),
    REDIS_AFTER_SEAL(
            "Redis and its data are lost while turns wait to be claimed",
            round -> Sealing.loseRedis(round, Sealing.When.AFTER),
            Topology.SINGLE,
            true),
    SENTINEL_FAILOVER(
            "The master of two Redis replicas is killed", Injections::sentinelFailover, Topology.SENTINEL, false),
    LOSE_CLUSTER_MASTER(
            "The Redis Cluster master that has the sale is killed",
            Injections::loseClusterMaster,
            Topology.CLUSTER,
            true),
    LOSE_QUORUM_LEADER(
            "Each of three RabbitMQ nodes is killed in turn", Injections::loseQuorumLeader, Topology.CLUSTER, false),
    /** No round survives it, so {@link LostMachine} plays it on a shop of its own. */
    LOSE_MACHINE(
            "The machine is lost after a backup, and the shop is restored on another",
            _ -> {},
            Topology.ONE_MACHINE,
            false),
    SABOTAGE(
            "Inflates the ledger too, so the judge must fail it",
            round -> Injections.inflate(round, true),
            Topology.SINGLE,
            true);

    @Immutable
    interface Injection {
        /** Harms the system, mends it, and calls {@link Round#expectSelling} each time that the service is back. */
        void inject(Round round) throws Exception;
    }

    private final String description;
    private final Injection injection;
    private final Topology topology;
    private final boolean mayReject;

    Fault(String description, Injection injection) {
        this(description, injection, Topology.SINGLE, false);
    }

    Fault(String description, Injection injection, Topology topology, boolean mayReject) {
        this.description = description;
        this.injection = injection;
        this.topology = topology;
        this.mayReject = mayReject;
    }

    void inject(Round round) throws Exception {
        injection.inject(round);
    }

    String description() {
        return description;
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
