package io.seckill.db;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.CRC32;
import org.flywaydb.core.api.CoreMigrationType;
import org.flywaydb.core.api.MigrationVersion;
import org.flywaydb.core.api.executor.MigrationExecutor;
import org.flywaydb.core.api.resolver.MigrationResolver;
import org.flywaydb.core.api.resolver.ResolvedMigration;
import org.flywaydb.core.api.resource.LoadableResource;
import org.flywaydb.core.extensibility.MigrationType;
import org.jspecify.annotations.Nullable;

/** A migration's file. Flyway validates and records it like any SQL migration, but a {@link MigrationRun} runs it. */
record MigrationScript(int version, String title, String text) implements ResolvedMigration {
    private static final Pattern NAME = Pattern.compile("V([1-9]\\d*)__(\\w+)\\.sql");

    static List<ResolvedMigration> findAll(MigrationResolver.Context context) {
        return context.resourceProvider.getResources("", new String[] {".sql"}).stream()
                .map(MigrationScript::read)
                .toList();
    }

    private static ResolvedMigration read(LoadableResource file) {
        Matcher name = NAME.matcher(file.getFilename());
        if (!name.matches()) {
            throw new IllegalArgumentException(file.getFilename() + " is not named like V1__ledger.sql");
        }
        try (Reader reader = file.read()) {
            return new MigrationScript(Integer.parseInt(name.group(1)), name.group(2), reader.readAllAsString());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public MigrationExecutor getExecutor() {
        return new MigrationRun(this);
    }

    /** As Flyway computes it, since that is what databases have stored. */
    @Override
    public Integer getChecksum() {
        CRC32 checksum = new CRC32();
        text.lines().forEach(line -> checksum.update(line.getBytes(UTF_8)));
        return (int) checksum.getValue();
    }

    @Override
    public boolean checksumMatches(@Nullable Integer stored) {
        return getChecksum().equals(stored);
    }

    @Override
    public boolean checksumMatchesWithoutBeingIdentical(@Nullable Integer stored) {
        return false;
    }

    @Override
    public MigrationVersion getVersion() {
        return MigrationVersion.fromVersion(Integer.toString(version));
    }

    @Override
    public String getDescription() {
        return title.replace('_', ' ');
    }

    @Override
    public String getScript() {
        return "V" + version + "__" + title + ".sql";
    }

    @Override
    public String getPhysicalLocation() {
        return getScript();
    }

    @Override
    public MigrationType getType() {
        return CoreMigrationType.SQL;
    }
}
