package io.seckill.sim.crowd;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Map;
import java.util.zip.DataFormatException;
import org.HdrHistogram.Histogram;
import org.jspecify.annotations.Nullable;

/**
 * What one generator saw since its reading before. Times are microseconds since it was told to start.
 *
 * @param won orders that shoppers were given
 * @param held winners who were told that they can pay
 * @param faults errors, by step and cause
 * @param rush from the first call of the rush to its last answer so far; null before that
 * @param cpuMillis the generator's own CPU time
 * @param machineBusy the part of the time in which its machine's cores were working, for anyone
 */
public record Reading(
        boolean last,
        Map<Step, Answers> steps,
        long won,
        long held,
        long soldOut,
        Map<String, Long> faults,
        @Nullable Span rush,
        long lastWinMicros,
        long cpuMillis,
        double machineBusy) {

    public record Span(long fromMicros, long toMicros) {
        public Span and(@Nullable Span other) {
            return other == null
                    ? this
                    : new Span(Math.min(fromMicros, other.fromMicros), Math.max(toMicros, other.toMicros));
        }
    }

    /** {@code millis}: the latencies of the right answers, as a compressed HdrHistogram. */
    public record Answers(byte[] millis, long shed, long errors) {}

    /** Answers being counted. Counts from several generators or seconds add up without loss. */
    public static final class Count {
        private static final int SIGNIFICANT_DIGITS = 3;

        private final Histogram millis = new Histogram(SIGNIFICANT_DIGITS);
        private long shed;
        private long errors;

        void right(long latencyMillis) {
            millis.recordValue(Math.max(0, latencyMillis));
        }

        void shedOne() {
            shed++;
        }

        void error() {
            errors++;
        }

        Answers freeze() {
            ByteBuffer buffer = ByteBuffer.allocate(millis.getNeededByteBufferCapacity());
            int length = millis.encodeIntoCompressedByteBuffer(buffer);
            return new Answers(Arrays.copyOf(buffer.array(), length), shed, errors);
        }

        public void add(Answers answers) {
            try {
                millis.add(Histogram.decodeFromCompressedByteBuffer(ByteBuffer.wrap(answers.millis()), 0));
            } catch (DataFormatException e) {
                throw new IllegalArgumentException("A generator sent a histogram that cannot be read", e);
            }
            shed += answers.shed();
            errors += answers.errors();
        }

        public long answers() {
            return millis.getTotalCount();
        }

        public long shed() {
            return shed;
        }

        public long errors() {
            return errors;
        }

        public double percentileMillis(double percent) {
            return (double) millis.getValueAtPercentile(percent);
        }
    }
}
