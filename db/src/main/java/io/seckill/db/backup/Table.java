package io.seckill.db.backup;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** A table and the columns that are stored. A backup has no definitions: migrations make them, on either engine. */
record Table(String name, List<Column> columns) {
    enum Kind {
        NUMBER,
        TEXT,
        BYTES;

        static Kind of(String type) {
            return type.matches("\\w*int(\\(\\d+\\))?") ? NUMBER : type.matches("\\w*(blob|binary).*") ? BYTES : TEXT;
        }
    }

    record Column(String name, Kind kind) {}

    /** All but the migrations' own records. */
    static List<Table> all(Connection connection) throws SQLException {
        Map<String, List<Column>> tables = new TreeMap<>();
        try (Statement query = connection.createStatement();
                ResultSet row = query.executeQuery("""
                        SELECT table_name, column_name, column_type FROM information_schema.columns
                        WHERE table_schema = DATABASE() AND COALESCE(generation_expression, '') = ''
                            AND table_name NOT IN ('flyway_schema_history', 'migration_progress')
                        ORDER BY ordinal_position""")) {
            while (row.next()) {
                tables.computeIfAbsent(row.getString(1), _ -> new ArrayList<>())
                        .add(new Column(row.getString(2), Kind.of(row.getString(3))));
            }
        }
        return tables.entrySet().stream()
                .map(table -> new Table(table.getKey(), table.getValue()))
                .toList();
    }

    static String quote(String name) {
        return "`" + name.replace("`", "``") + "`";
    }

    String columnList() {
        return columns.stream().map(column -> quote(column.name)).collect(Collectors.joining(","));
    }

    void write(DataOutput out) throws IOException {
        out.writeUTF(name);
        out.writeInt(columns.size());
        for (Column column : columns) {
            out.writeUTF(column.name);
            out.writeUTF(column.kind.name());
        }
    }

    static Table read(DataInput in) throws IOException {
        String name = in.readUTF();
        List<Column> columns = new ArrayList<>();
        for (int left = in.readInt(); left > 0; left--) {
            columns.add(new Column(in.readUTF(), Kind.valueOf(in.readUTF())));
        }
        return new Table(name, columns);
    }
}
