package io.seckill.server.platform;

import java.lang.reflect.Field;
import java.util.List;

/** Runs a node's background job as its timer would, so that no test waits out the period. */
public final class Jobs {

    private Jobs() {}

    /** Returns when the run has ended. */
    public static void runNow(Troubles troubles, String name) throws ReflectiveOperationException {
        for (Object job : (List<?>) read(troubles, "jobs")) {
            if (read(job, "name").equals(name)) {
                ((Job) job).runNow().await();
                return;
            }
        }
        throw new AssertionError("The node has no job " + name);
    }

    private static Object read(Object owner, String name) throws ReflectiveOperationException {
        Field field = owner.getClass().getDeclaredField(name);
        field.setAccessible(true);
        return field.get(owner);
    }
}
