package io.seckill.sim;

import io.seckill.db.Disk;
import io.seckill.sim.generator.GeneratorJvm;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/** What {@code --generator} runs on the other machine. */
@Command(name = "generate", hidden = true)
final class GenerateCommand implements Callable<Integer> {
    @Parameters(paramLabel = "URL", arity = "1..*")
    List<URI> addresses = new ArrayList<>();

    @Override
    public Integer call() throws IOException, InterruptedException {
        Path folder = Files.createTempDirectory("seckill-generator");
        try {
            return GeneratorJvm.command(addresses, folder, Optional.empty())
                    .inheritIO()
                    .start()
                    .waitFor();
        } finally {
            Disk.delete(folder);
        }
    }
}
