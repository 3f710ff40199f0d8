package io.seckill.server.cli;

import io.seckill.db.local.EnvFile;
import io.seckill.db.local.LocalServices;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(name = "services", description = "Run the local MySQL, Redis and RabbitMQ alone, until Ctrl-C.")
final class ServicesCommand implements Callable<Integer> {
    @Mixin
    HomeOption home = new HomeOption();

    @Override
    public Integer call() throws InterruptedException {
        try (LocalServices ignored = LocalServices.start(home.path())) {
            System.out.printf("""
                    MySQL, Redis and RabbitMQ are ready. Ctrl-C stops them. To run a node against them:

                      env $(cat %s) %s serve

                    """, Shell.quote(EnvFile.in(home.path()).toString()), Shell.launcher());
            return Main.runUntilStopped();
        }
    }
}
