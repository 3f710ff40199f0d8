package io.seckill.console;

import static io.seckill.console.text.Messages.tr;

import io.seckill.console.form.Desktop;
import java.io.File;
import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import javafx.application.HostServices;
import javafx.stage.DirectoryChooser;
import javafx.stage.FileChooser;
import javafx.stage.Window;

record SystemDesktop(Window owner, HostServices host) implements Desktop {

    @Override
    public Optional<Path> chooseToOpen(String kind, List<String> patterns) {
        return Optional.ofNullable(chooser(kind, patterns).showOpenDialog(owner))
                .map(File::toPath);
    }

    @Override
    public List<Path> chooseSeveral(String kind, List<String> patterns) {
        return Stream.ofNullable(chooser(kind, patterns).showOpenMultipleDialog(owner))
                .flatMap(List::stream)
                .map(File::toPath)
                .toList();
    }

    @Override
    public Optional<Path> chooseFolder() {
        return Optional.ofNullable(new DirectoryChooser().showDialog(owner)).map(File::toPath);
    }

    private static FileChooser chooser(String kind, List<String> patterns) {
        FileChooser chooser = new FileChooser();
        chooser.getExtensionFilters()
                .addAll(
                        new FileChooser.ExtensionFilter(kind, patterns),
                        new FileChooser.ExtensionFilter(tr("All files"), "*"));
        return chooser;
    }

    @Override
    public Optional<Path> chooseToSave(String suggestedName) {
        FileChooser chooser = new FileChooser();
        chooser.setInitialFileName(suggestedName);
        return Optional.ofNullable(chooser.showSaveDialog(owner)).map(File::toPath);
    }

    @Override
    public void browse(URI address) {
        host.showDocument(address.toASCIIString());
    }
}
