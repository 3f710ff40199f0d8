package io.seckill.model.simulation;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import io.seckill.model.sale.Pipeline;

/** A line of {@code simulate --progress json}. The last is a {@link Finished}, a {@link Failed} or a {@link Stopped}. */
@JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "event")
@JsonSubTypes({
    @JsonSubTypes.Type(value = Progress.Note.class, name = "note"),
    @JsonSubTypes.Type(value = Progress.Opened.class, name = "opened"),
    @JsonSubTypes.Type(value = Progress.Tick.class, name = "tick"),
    @JsonSubTypes.Type(value = Progress.Measured.class, name = "measured"),
    @JsonSubTypes.Type(value = Progress.Finished.class, name = "finished"),
    @JsonSubTypes.Type(value = Progress.Failed.class, name = "failed"),
    @JsonSubTypes.Type(value = Progress.Stopped.class, name = "stopped")
})
public sealed interface Progress {

    /** What is going on, in English. */
    record Note(String text) implements Progress {}

    /**
     * A rehearsal exists and its crowd is about to come. It can be watched by {@code saleId} until it is measured.
     *
     * @param repeat which of its {@code repeats} runs this is, from 1
     */
    record Opened(String label, Pipeline pipeline, boolean warmUp, String saleId, Load load, int repeat, int repeats)
            implements Progress {}

    record Tick(String label, boolean warmUp, Second second) implements Progress {}

    /** Not sent for a warm-up, and once for all the repeats of a run. */
    record Measured(Run run) implements Progress {}

    /** {@code page}: the absolute path of the simulation's HTML page. */
    record Finished(Simulation simulation, String page) implements Progress {}

    /** The simulation was refused or broke off, and keeps no result. */
    record Failed(String message) implements Progress {}

    /** It was told to stop, and has deleted its rehearsal. */
    record Stopped() implements Progress {}
}
