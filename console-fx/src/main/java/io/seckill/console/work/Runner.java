package io.seckill.console.work;

import java.io.IOException;
import java.util.function.Consumer;

/** Does slow work elsewhere, and reports on the FX thread. */
public interface Runner {
    /** An {@link IOException} is about a file; a server that cannot be reached gives an unchecked one. */
    interface Job<T> {
        T call() throws IOException;
    }

    interface Step {
        void run() throws IOException;
    }

    <T> void run(Job<T> job, Consumer<T> done, Consumer<Failure> failed);

    static Job<Boolean> withoutResult(Step step) {
        return () -> {
            step.run();
            return true;
        };
    }
}
