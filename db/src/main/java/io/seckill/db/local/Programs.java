package io.seckill.db.local;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Finds installed programs. The launcher looks in the same folders before it installs anything. */
final class Programs {
    private static final List<String> SYSTEM_FOLDERS = List.of(
            "/usr/bin", "/usr/sbin", "/usr/local/bin", "/usr/local/sbin", "/opt/homebrew/bin", "/opt/homebrew/sbin");

    private final List<Path> folders = new ArrayList<>();

    Programs(Map<String, String> environment) {
        String chosen = environment.getOrDefault("SECKILL_TOOLS", "");
        if (!chosen.isEmpty()) {
            folders.add(Path.of(chosen, "bin").toAbsolutePath());
        }
        Stream.concat(
                        Stream.of(environment.getOrDefault("PATH", "").split(File.pathSeparator)),
                        SYSTEM_FOLDERS.stream())
                .map(Path::of)
                .filter(Path::isAbsolute)
                .forEach(folders::add);
        String userHome = environment.getOrDefault("HOME", System.getProperty("user.home"));
        folders.add(Path.of(userHome, ".local/share/seckill/tools/bin"));
    }

    /** Every installed program with one of these names, the most preferred first. */
    Stream<Path> all(String... names) {
        return folders.stream().flatMap(folder -> in(folder, names));
    }

    /** A companion of another program: the one from the same installation if there is one. */
    Path beside(Path program, String... names) {
        return Stream.concat(in(program.resolveSibling("../bin").normalize(), names), all(names))
                .findFirst()
                .orElseThrow(() -> missing(names[0]));
    }

    /** The programs that could open a home's data, starting with the one that last did. */
    Stream<Path> candidates(Home home, String service, String... names) {
        Optional<Path> last = home.recall(service + ".program").map(Path::of).filter(Files::isExecutable);
        return Stream.concat(last.stream(), all(names));
    }

    /** Picks the first candidate, and has the home remember it. */
    Path choose(Home home, String service, String... names) throws IOException {
        Path program = candidates(home, service, names).findFirst().orElseThrow(() -> missing(names[0]));
        home.remember(service + ".program", program.toString());
        return program;
    }

    /**
     * The words that make a command leave the terminal's process group. Without them Ctrl-C would stop Redis while
     * the server is still draining its orders.
     */
    List<String> ownProcessGroup() {
        return all("setsid")
                .map(setsid -> List.of(setsid.toString()))
                .findFirst()
                .or(() -> all("perl")
                        .map(perl -> List.of(perl.toString(), "-e", "setpgrp; exec { $ARGV[0] } @ARGV", "--"))
                        .findFirst())
                .orElse(List.of());
    }

    static LocalServicesException missing(String name) {
        return new LocalServicesException(name + " is not installed. Run ./seckill services once to install it.");
    }

    private static Stream<Path> in(Path folder, String... names) {
        return Stream.of(names)
                .map(folder::resolve)
                .filter(Files::isRegularFile)
                .filter(Files::isExecutable);
    }
}
