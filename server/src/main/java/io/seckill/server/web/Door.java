package io.seckill.server.web;

import io.seckill.model.ErrorCode;
import io.seckill.server.platform.Refusal;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What every request passes on its way to a handler and back. */
public record Door(List<Guard> guards, List<Observer> observers, Load load) {

    /** A check made on the event loop, with no call to any service. */
    @FunctionalInterface
    public interface Guard {
        /** Null lets the call go on, unless the guard has answered it. */
        @Nullable
        Refusal check(Call call);
    }

    @FunctionalInterface
    public interface Observer {
        /** Called once per call, on the event loop, before the headers go. The code is null for a success. */
        void answered(Call call, int status, @Nullable ErrorCode code);
    }

    /** Whether the call got past every guard. If not, it has been answered. */
    boolean admits(Call call) {
        for (int i = 0; i < guards.size() && !call.answered(); i++) {
            Refusal refusal = guards.get(i).check(call);
            if (refusal != null) {
                call.refuse(refusal);
            }
        }
        return !call.answered();
    }
}
