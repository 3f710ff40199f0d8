package io.seckill.server.books;

import io.seckill.model.ErrorCode;
import io.seckill.model.Problem;
import java.util.List;

/** A rule's answer to a command. */
public sealed interface Ruling {

    /** The effects are stored in their order. A command that has been carried out before has none. */
    record Granted(List<Effect> effects) implements Ruling {}

    record Refused(Problem problem) implements Ruling {
        Refused(ErrorCode code, String detail) {
            this(Problem.of(code, detail, null));
        }
    }
}
