package io.seckill.db.local;

import java.io.IOException;

/** How to run one server program. */
interface Recipe {
    /** Names the program's data folder, log and pid file. */
    String name();

    /** Creates the data and configuration that the program needs, and returns how to start it. */
    ProcessBuilder prepare() throws IOException, InterruptedException;

    /** Whether the program serves clients right now. */
    boolean answers();
}
