package io.seckill.db;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import org.flywaydb.core.Flyway;
import org.flywaydb.core.api.MigrationInfo;
import org.flywaydb.core.api.MigrationState;

/**
 * Brings a database to this program's schema. Nodes that start together take turns, so it runs once, and a migration
 * that was interrupted goes on from where it stopped.
 */
public final class Migrations {
    static final String LOCATION = "classpath:io/seckill/db/migration";

    private Migrations() {}

    public static void migrate(MysqlUrl url) {
        migrate(url, LOCATION);
    }

    static void migrate(MysqlUrl url, String location) {
        Flyway flyway = Flyway.configure(Migrations.class.getClassLoader())
                .dataSource(url.jdbcUrl(), url.user(), url.password())
                .locations(location)
                .skipDefaultResolvers(true)
                .resolvers(MigrationScript::findAll)
                .load();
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
