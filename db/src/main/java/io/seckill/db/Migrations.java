package io.seckill.db;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.stream.Stream;
import org.flywaydb.core.Flyway;
import org.flywaydb.core.api.MigrationInfo;
import org.flywaydb.core.api.MigrationState;
import org.flywaydb.core.api.configuration.FluentConfiguration;

/**
 * Brings a database to this program's schema. Nodes that start together take turns, so it runs once, and a migration
 * that was interrupted goes on from where it stopped.
 */
public final class Migrations {
    static final String LOCATION = "classpath:io/seckill/db/migration";

    /** This table exists while a backup is being loaded. */
    public static final String UNFINISHED_RESTORE = "unfinished_restore";

    private Migrations() {}

    public static void migrate(MysqlUrl url) {
        requireNoUnfinishedRestore(url);
        migrate(url, LOCATION);
    }

    /** For a restore, which loads a backup's rows into the schema that they came from. */
    public static void migrateTo(MysqlUrl url, int version) {
        migrate(configure(url, LOCATION).target(Integer.toString(version)).load());
    }

    /** The number of this program's last migration. */
    public static int latest(MysqlUrl url) {
        return Stream.of(configure(url, LOCATION).load().info().all())
                .filter(migration -> migration.getState().isResolved())
                .mapToInt(migration -> migration.getVersion().getMajor().intValue())
                .max()
                .orElseThrow();
    }

    static void migrate(MysqlUrl url, String location) {
        migrate(configure(url, location).load());
    }

    private static FluentConfiguration configure(MysqlUrl url, String location) {
        return Flyway.configure(Migrations.class.getClassLoader())
                .dataSource(url.jdbcUrl(), url.user(), url.password())
                .locations(location)
                .skipDefaultResolvers(true)
                .resolvers(MigrationScript::findAll);
    }

    private static void requireNoUnfinishedRestore(MysqlUrl url) {
        try (Connection connection = DriverManager.getConnection(url.jdbcUrl(), url.user(), url.password());
                Statement query = connection.createStatement();
                ResultSet table = query.executeQuery("SHOW TABLES LIKE '" + UNFINISHED_RESTORE + "'")) {
            if (table.next()) {
                throw new IllegalStateException("a restore into it has not finished; wait for it, or run it again");
            }
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
    }

    private static void migrate(Flyway flyway) {
        // Flyway would stop at a failed row for good. Its repair() would also accept any edited migration.
        for (MigrationInfo applied : appliedUnlessNewer(flyway)) {
            if (applied.getState() == MigrationState.FAILED) {
                forgetFailure(flyway, applied);
            }
        }
        flyway.migrate();
        // A newer node may have had its turn first.
        appliedUnlessNewer(flyway);
    }

    private static MigrationInfo[] appliedUnlessNewer(Flyway flyway) {
        MigrationInfo[] history = flyway.info().applied();
        for (MigrationInfo applied : history) {
            if (applied.getState() == MigrationState.FUTURE_SUCCESS
                    || applied.getState() == MigrationState.FUTURE_FAILED) {
                throw new IllegalStateException("its schema (version " + applied.getVersion()
                        + ") is newer than this program; run a newer Seckill");
            }
        }
        return history;
    }

    private static void forgetFailure(Flyway flyway, MigrationInfo failed) {
        try (Connection connection = flyway.getConfiguration().getDataSource().getConnection();
                PreparedStatement delete = connection.prepareStatement(
                        "DELETE FROM flyway_schema_history WHERE version = ? AND NOT success")) {
            delete.setString(1, failed.getVersion().getVersion());
            delete.executeUpdate();
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
    }
}
