package io.seckill.console.form;

import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** The operating system's own windows. */
public interface Desktop {
    Optional<Path> chooseToOpen(String kind, List<String> patterns);

    List<Path> chooseSeveral(String kind, List<String> patterns);

    Optional<Path> chooseFolder();

    Optional<Path> chooseToSave(String suggestedName);

    void browse(URI address);
}
