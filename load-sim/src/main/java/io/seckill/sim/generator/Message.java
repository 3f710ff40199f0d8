package io.seckill.sim.generator;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import io.seckill.model.simulation.Simulation;
import io.seckill.sim.crowd.Assignment;
import io.seckill.sim.crowd.Reading;
import org.jspecify.annotations.Nullable;

/** A JSON line on a generator's standard input or output. Pipes reach as far as ssh does, and need no open port. */
@JsonTypeInfo(use = JsonTypeInfo.Id.SIMPLE_NAME, property = "message")
@JsonSubTypes({
    @JsonSubTypes.Type(Message.Hello.class),
    @JsonSubTypes.Type(Message.Token.class),
    @JsonSubTypes.Type(Message.Prepare.class),
    @JsonSubTypes.Type(Message.Ready.class),
    @JsonSubTypes.Type(Message.Go.class),
    @JsonSubTypes.Type(Message.Tick.class),
    @JsonSubTypes.Type(Message.Done.class),
    @JsonSubTypes.Type(Message.Draw.class),
    @JsonSubTypes.Type(Message.Drawn.class),
    @JsonSubTypes.Type(Message.Broke.class)
})
public sealed interface Message {

    /** A generator's first line. */
    record Hello(Simulation.Machine machine, int maxConnections) implements Message {}

    /** The admin token to use from now on. It can come at any time. */
    record Token(String token) implements Message {}

    /** Answered by {@link Ready}. Gatling's log of the run goes to a folder called {@code name}. */
    record Prepare(Assignment assignment, String name) implements Message {}

    record Ready() implements Message {}

    /** Answered by a {@link Tick} each second, and {@link Done} after the last. */
    record Go() implements Message {}

    record Tick(Reading reading) implements Message {}

    record Done() implements Message {}

    /** Asks for Gatling's report of an earlier run. */
    record Draw(String name) implements Message {}

    /** {@code page}: relative to the generator's folder; null if Gatling could not draw it. */
    record Drawn(@Nullable String page) implements Message {}

    /** Takes the place of any answer. */
    record Broke(String cause) implements Message {}
}
