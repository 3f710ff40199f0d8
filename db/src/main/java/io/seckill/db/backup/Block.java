package io.seckill.db.backup;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.DataOutput;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.HexFormat;
import org.jspecify.annotations.Nullable;

/**
 * Some rows of a table, which one statement restores. Each value begins with a byte: 0 for NULL, or else one more than the
 * length of the number that follows. That number is a text's length, or how far an integer is from the one above it, since
 * ids and times rise in small steps.
 */
final class Block {
    private static final int FULL_BYTES = 256 * 1024;
    private static final int MAX_NUMBER_BYTES = 1 + Long.BYTES;

    private final Table.Kind[] kinds;
    private final long[] above;
    private byte[] bytes = new byte[2 * FULL_BYTES];
    private int length;

    Block(Table table) {
        kinds = table.columns().stream().map(Table.Column::kind).toArray(Table.Kind[]::new);
        above = new long[kinds.length];
    }

    void add(ResultSet row) throws SQLException {
        for (int i = 0; i < kinds.length; i++) {
            switch (kinds[i]) {
                case NUMBER -> {
                    long value = row.getLong(i + 1);
                    if (row.wasNull()) {
                        putNull();
                    } else {
                        putNumber(value - above[i]);
                        above[i] = value;
                    }
                }
                case TEXT -> {
                    String text = row.getString(i + 1);
                    putBytes(text == null ? null : text.getBytes(UTF_8));
                }
                case BYTES -> putBytes(row.getBytes(i + 1));
            }
        }
    }

    boolean full() {
        return length >= FULL_BYTES;
    }

    /** Writes its length and its rows, if it has any, and begins anew. */
    void flush(DataOutput out) throws IOException {
        if (length > 0) {
            out.writeInt(length);
            out.write(bytes, 0, length);
        }
        length = 0;
        Arrays.fill(above, 0);
    }

    private void putNull() {
        makeRoom(1);
        bytes[length++] = 0;
    }

    private void putNumber(long number) {
        makeRoom(MAX_NUMBER_BYTES);
        int head = length++;
        // The sign goes to the lowest bit, so that a small negative number is short too.
        for (long rest = (number << 1) ^ (number >> 63); rest != 0; rest >>>= Byte.SIZE) {
            bytes[length++] = (byte) rest;
        }
        bytes[head] = (byte) (length - head);
    }

    private void putBytes(byte @Nullable [] value) {
        if (value == null) {
            putNull();
            return;
        }
        putNumber(value.length);
        makeRoom(value.length);
        System.arraycopy(value, 0, bytes, length, value.length);
        length += value.length;
    }

    private void makeRoom(int more) {
        if (length + more > bytes.length) {
            bytes = Arrays.copyOf(bytes, length + more + FULL_BYTES);
        }
    }

    /** The statement that stores the rows. It needs a session in which a backslash escapes. */
    static String insert(Table table, byte[] rows) {
        StringBuilder sql = new StringBuilder(4 * rows.length)
                .append("INSERT INTO " + Table.quote(table.name()) + " (" + table.columnList() + ") VALUES ");
        ByteBuffer in = ByteBuffer.wrap(rows);
        long[] above = new long[table.columns().size()];
        while (in.hasRemaining()) {
            for (int i = 0; i < above.length; i++) {
                sql.append(i == 0 ? '(' : ',');
                int head = in.get();
                if (head == 0) {
                    sql.append("NULL");
                    continue;
                }
                long number = takeNumber(in, head - 1);
                switch (table.columns().get(i).kind()) {
                    case NUMBER -> {
                        above[i] += number;
                        sql.append(above[i]);
                    }
                    case TEXT -> appendText(sql, new String(take(in, number), UTF_8));
                    case BYTES ->
                        sql.append("x'")
                                .append(HexFormat.of().formatHex(take(in, number)))
                                .append('\'');
                }
            }
            sql.append(in.hasRemaining() ? ")," : ")");
        }
        return sql.toString();
    }

    private static long takeNumber(ByteBuffer in, int size) {
        long folded = 0;
        for (int i = 0; i < size; i++) {
            folded |= (in.get() & 0xffL) << (Byte.SIZE * i);
        }
        return (folded >>> 1) ^ -(folded & 1);
    }

    private static byte[] take(ByteBuffer in, long size) {
        byte[] value = new byte[Math.toIntExact(size)];
        in.get(value);
        return value;
    }

    private static void appendText(StringBuilder sql, String text) {
        sql.append('\'').append(text.replace("\\", "\\\\").replace("'", "''")).append('\'');
    }
}
