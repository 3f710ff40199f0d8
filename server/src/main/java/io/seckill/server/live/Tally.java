package io.seckill.server.live;

import io.seckill.model.live.Funnel;
import io.seckill.model.live.Latency;
import io.seckill.model.live.Outcomes;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.concurrent.TimeUnit;
import org.HdrHistogram.Histogram;

/** Some requests' outcomes and latencies. Tallies add up exactly, percentiles included. One thread owns each. */
@SuppressWarnings("EnumOrdinal") // Counting is an array access, because every purchase pays for it.
final class Tally {
    private static final long MAX_MICROS = TimeUnit.SECONDS.toMicros(60);
    private static final int CAPTCHAS = Outcome.COUNT;
    private static final int PATHS = CAPTCHAS + 1;
    private static final int ATTEMPTS = PATHS + 1;

    private final long[] counts = new long[ATTEMPTS + 1];

    /** Sixteen steps to each doubling, in 3 KB, so that each thread can keep one for each of a thousand sales. */
    private final Histogram micros = new Histogram(MAX_MICROS, 1);

    void count(Step step, Outcome outcome, long nanos) {
        counts[outcome.ordinal()]++;
        if (step == Step.BUY) {
            counts[ATTEMPTS]++;
        } else if (outcome == Outcome.OK && (step == Step.CAPTCHA || step == Step.PATH)) {
            counts[step == Step.CAPTCHA ? CAPTCHAS : PATHS]++;
        }
        if (step != Step.RESULT) {
            micros.recordValue(Math.max(1, Math.min(MAX_MICROS, nanos / 1000)));
        }
    }

    Tally add(Tally other) {
        for (int i = 0; i < counts.length; i++) {
            counts[i] += other.counts[i];
        }
        micros.add(other.micros);
        return this;
    }

    /** Adds a tally that {@link #encode} wrote, and moves past it. */
    Tally add(ByteBuffer encoded) {
        for (int i = 0; i < counts.length; i++) {
            counts[i] += encoded.getInt();
        }
        int length = encoded.getInt();
        micros.add(Histogram.decodeFromByteBuffer(encoded.slice(encoded.position(), length), MAX_MICROS));
        encoded.position(encoded.position() + length);
        return this;
    }

    /** For one node's second, whose counts fit an int. */
    byte[] encode() {
        int head = (counts.length + 1) * Integer.BYTES;
        ByteBuffer bytes = ByteBuffer.allocate(head + micros.getNeededByteBufferCapacity());
        for (long count : counts) {
            bytes.putInt((int) count);
        }
        int length = micros.encodeIntoByteBuffer(bytes.position(head));
        bytes.putInt(head - Integer.BYTES, length);
        return Arrays.copyOf(bytes.array(), head + length);
    }

    Outcomes outcomes() {
        return new Outcomes(
                of(Outcome.WON),
                of(Outcome.REPEATED),
                of(Outcome.OK),
                of(Outcome.SOLD_OUT),
                of(Outcome.REFUSED),
                of(Outcome.INVALID),
                of(Outcome.LIMITED),
                of(Outcome.UNAVAILABLE),
                of(Outcome.FAILED));
    }

    /** Payments are the ledger's to count. */
    Funnel funnel() {
        return new Funnel(counts[CAPTCHAS], counts[PATHS], counts[ATTEMPTS], of(Outcome.WON), 0);
    }

    Latency latency() {
        return new Latency(millisAt(50), millisAt(90), millisAt(99), millisAt(100));
    }

    Histogram micros() {
        return micros;
    }

    private long of(Outcome outcome) {
        return counts[outcome.ordinal()];
    }

    private double millisAt(double percentile) {
        return (double) micros.getValueAtPercentile(percentile) / 1000;
    }
}
