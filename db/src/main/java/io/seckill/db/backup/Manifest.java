package io.seckill.db.backup;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.time.Instant;
import java.util.Map;
import java.util.TreeMap;

/**
 * What a backup says of itself.
 *
 * @param takenAt the instant that it shows, on the database's clock
 * @param schema the number of the last migration that its ledger had
 * @param settings the shop's {@code SECKILL_} variables, with its secrets
 */
public record Manifest(Instant takenAt, int schema, Map<String, String> settings) {
    void write(DataOutput out) throws IOException {
        out.writeLong(takenAt.toEpochMilli());
        out.writeInt(schema);
        out.writeInt(settings.size());
        for (Map.Entry<String, String> setting : settings.entrySet()) {
            out.writeUTF(setting.getKey());
            out.writeUTF(setting.getValue());
        }
    }

    static Manifest read(DataInput in) throws IOException {
        Instant takenAt = Instant.ofEpochMilli(in.readLong());
        int schema = in.readInt();
        Map<String, String> settings = new TreeMap<>();
        for (int left = in.readInt(); left > 0; left--) {
            settings.put(in.readUTF(), in.readUTF());
        }
        return new Manifest(takenAt, schema, settings);
    }

    /** Without the secrets. */
    @Override
    public String toString() {
        return "the backup of " + takenAt;
    }
}
