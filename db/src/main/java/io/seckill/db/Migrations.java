package io.seckill.db;

import org.flywaydb.core.Flyway;
import org.flywaydb.core.api.MigrationInfo;
import org.flywaydb.core.api.MigrationState;

/** Brings a database to this program's schema. Nodes that start together take turns, so it runs once. */
public final class Migrations {
    private Migrations() {}

    public static void migrate(MysqlUrl url) {
        Flyway flyway = Flyway.configure(Migrations.class.getClassLoader())
                .dataSource(url.jdbcUrl(), url.user(), url.password())
                .locations("classpath:io/seckill/db/migration")
                .load();
        flyway.migrate();
        for (MigrationInfo applied : flyway.info().applied()) {
            if (applied.getState() == MigrationState.FUTURE_SUCCESS
                    || applied.getState() == MigrationState.FUTURE_FAILED) {
                throw new IllegalStateException("its schema (version " + applied.getVersion()
                        + ") is newer than this program; run a newer Seckill");
            }
        }
    }
}
