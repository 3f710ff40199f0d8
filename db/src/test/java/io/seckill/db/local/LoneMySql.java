package io.seckill.db.local;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** The local MySQL, for tests that need not wait for the other services. */
public final class LoneMySql {
    private final Home home;
    private final Child process;
    private final String url;

    public LoneMySql(Path folder) throws IOException {
        home = Home.open(folder);
        MySql mysql = new MySql(home, new Programs(System.getenv()));
        process = new Child(home, mysql, List.of());
        url = mysql.url();
    }

    /** Gives its URL once it answers. */
    public String start() throws IOException, InterruptedException {
        process.start();
        return url;
    }

    public void kill() throws IOException, InterruptedException {
        process.stop(false);
        home.close();
    }
}
