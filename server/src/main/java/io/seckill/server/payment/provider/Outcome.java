package io.seckill.server.payment.provider;

import java.time.Duration;
import java.util.function.Function;

/** What came of a call to a provider. A reason is fit for staff and the log, and holds no key. */
public sealed interface Outcome<T> {
    record Done<T>(T value) implements Outcome<T> {}

    /** The provider did nothing, and would say the same again until someone puts the cause right. */
    record Refused<T>(String reason) implements Outcome<T> {}

    /** The provider did nothing, because it is called too often. */
    record SlowDown<T>(Duration pause) implements Outcome<T> {}

    /** No answer that can be trusted. The provider may have acted, or may yet. */
    record Unknown<T>(String reason) implements Outcome<T> {}

    /** Goes on with a value, and passes any other outcome along. */
    default <U> Outcome<U> then(Function<T, Outcome<U>> next) {
        return switch (this) {
            case Done<T>(T value) -> next.apply(value);
            case Refused<T>(String reason) -> new Refused<>(reason);
            case SlowDown<T>(Duration pause) -> new SlowDown<>(pause);
            case Unknown<T>(String reason) -> new Unknown<>(reason);
        };
    }

    default <U> Outcome<U> map(Function<T, U> change) {
        return then(value -> new Done<>(change.apply(value)));
    }

    /** The value, or what the function makes of the reason that there is none. */
    default T orElse(Function<String, T> instead) {
        return switch (this) {
            case Done<T>(T value) -> value;
            case Refused<T>(String reason) -> instead.apply(reason);
            case SlowDown<T> _ -> instead.apply("The provider is being called too often");
            case Unknown<T>(String reason) -> instead.apply(reason);
        };
    }
}
