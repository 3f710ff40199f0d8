package io.seckill.sim.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.seckill.sim.harness.HarnessFailure;
import java.util.Arrays;
import java.util.Base64;
import java.util.Collections;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import org.bouncycastle.crypto.generators.Argon2BytesGenerator;
import org.bouncycastle.crypto.params.Argon2Parameters;

/** The yardstick of a sign-in: the library alone, on every core, checking a password against a hash that a node stored. */
final class RawArgon2 {
    private static final int CORES = Runtime.getRuntime().availableProcessors();

    private final byte[] password;
    private final byte[] expected;
    private final Argon2Parameters cost;

    /** The hash is a PHC string: {@code $argon2id$v=19$m=KIB,t=PASSES,p=LANES$SALT$HASH}. */
    RawArgon2(String password, String hash) {
        String[] parts = hash.split("\\$");
        String[] numbers = parts[3].split("\\D+");
        int memoryKib = Integer.parseInt(numbers[1]);
        this.password = password.getBytes(UTF_8);
        expected = Base64.getDecoder().decode(parts[5]);
        cost = new Argon2Parameters.Builder(Argon2Parameters.ARGON2_id)
                .withMemoryAsKB(memoryKib)
                .withIterations(Integer.parseInt(numbers[2]))
                .withParallelism(Integer.parseInt(numbers[3]))
                .withSalt(Base64.getDecoder().decode(parts[4]))
                // So that the yardstick does not pay for garbage that the node avoids.
                .withBlockPool(new Argon2BytesGenerator.FixedBlockPool(CORES * memoryKib))
                .build();
    }

    double hashesPerSecond(int seconds) throws InterruptedException, ExecutionException {
        Callable<Double> core = () -> {
            long startNanos = System.nanoTime();
            int count = 0;
            for (; System.nanoTime() - startNanos < TimeUnit.SECONDS.toNanos(seconds); count++) {
                check();
            }
            return count * 1e9 / (double) (System.nanoTime() - startNanos);
        };
        try (ExecutorService threads = Executors.newFixedThreadPool(CORES)) {
            double total = 0;
            for (var rate : threads.invokeAll(Collections.nCopies(CORES, core))) {
                total += rate.get();
            }
            return total;
        }
    }

    private void check() {
        Argon2BytesGenerator generator = new Argon2BytesGenerator();
        generator.init(cost);
        byte[] hash = new byte[expected.length];
        generator.generateBytes(password, hash);
        if (!Arrays.equals(hash, expected)) {
            throw new HarnessFailure("The yardstick does not compute the hash that the node stored.");
        }
    }
}
