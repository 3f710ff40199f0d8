package io.seckill.db.backup;

import static java.nio.charset.StandardCharsets.US_ASCII;

import io.seckill.db.Disk;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.DigestOutputStream;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.zip.Deflater;
import java.util.zip.DeflaterOutputStream;
import java.util.zip.InflaterInputStream;

/**
 * A backup that has been checked from its first byte to its last. The file is a line that names its format, the deflated
 * content, the SHA-256 of both, and an end mark. A later format keeps that frame, so that it can be told from damage.
 */
public final class BackupFile {
    private static final String TITLE = "Seckill backup ";
    private static final byte[] HEAD = (TITLE + "1\n").getBytes(US_ASCII);
    private static final byte[] END = "\nEnd of backup\n".getBytes(US_ASCII);
    private static final int HASH_BYTES = 32;
    private static final int BUFFER_BYTES = 64 * 1024;

    interface Content {
        Manifest writeTo(DataOutputStream out) throws IOException, SQLException;
    }

    private final Path path;
    private final Manifest manifest;

    private BackupFile(Path path) throws IOException {
        this.path = path;
        try (DataInputStream in = content()) {
            manifest = Manifest.read(in);
        }
    }

    public static BackupFile check(Path path) {
        try (InputStream in = Files.newInputStream(path)) {
            long hashed = Files.size(path) - HASH_BYTES - END.length;
            byte[] head = in.readNBytes(HEAD.length);
            if (!beginsLikeOne(head)) {
                throw new BackupException(path + " is not a Seckill backup.");
            }
            MessageDigest hash = sha256();
            hash.update(head);
            for (long left = hashed - HEAD.length; left > 0; left -= BUFFER_BYTES) {
                hash.update(in.readNBytes((int) Math.min(left, BUFFER_BYTES)));
            }
            byte[] stated = in.readNBytes(HASH_BYTES);
            if (!Arrays.equals(in.readAllBytes(), END)) {
                throw new BackupException(
                        path + " is cut short, or its end is damaged. Copy it again, or use another backup.");
            }
            if (!Arrays.equals(stated, hash.digest())) {
                throw new BackupException(
                        path + " is damaged: its checksum is wrong. Copy it again, or use another backup.");
            }
            if (!Arrays.equals(head, HEAD)) {
                throw tooNew(path);
            }
            return new BackupFile(path);
        } catch (IOException e) {
            throw new BackupException("Cannot read " + path, e);
        }
    }

    static BackupException tooNew(Path path) {
        return new BackupException(path + " is from a newer release of Seckill. Restore it with that one.");
    }

    private static boolean beginsLikeOne(byte[] head) {
        return new String(head, US_ASCII).startsWith(TITLE);
    }

    public Path path() {
        return path;
    }

    public Manifest manifest() {
        return manifest;
    }

    /** From the manifest on. */
    DataInputStream content() throws IOException {
        InputStream in = new BufferedInputStream(Files.newInputStream(path), BUFFER_BYTES);
        in.skipNBytes(HEAD.length);
        return new DataInputStream(new InflaterInputStream(in));
    }

    /** The name gets the whole file, on disk, or stays as it was. It replaces nothing but an earlier backup. */
    static Manifest write(Path path, Content content) throws IOException, SQLException {
        requireReplaceable(path);
        return Disk.replace(path, file -> frame(file, content));
    }

    private static Manifest frame(OutputStream file, Content content) throws IOException, SQLException {
        DigestOutputStream hashed = new DigestOutputStream(file, sha256());
        hashed.write(HEAD);
        try (Deflater deflater = new Deflater(Deflater.BEST_SPEED)) {
            DeflaterOutputStream packed = new DeflaterOutputStream(hashed, deflater, BUFFER_BYTES);
            DataOutputStream out = new DataOutputStream(new BufferedOutputStream(packed));
            Manifest manifest = content.writeTo(out);
            out.flush();
            packed.finish();
            file.write(hashed.getMessageDigest().digest());
            file.write(END);
            return manifest;
        }
    }

    private static void requireReplaceable(Path path) throws IOException {
        if (!Files.exists(path)) {
            return;
        }
        if (!Files.isRegularFile(path)) {
            throw new BackupException(path + " is not a file. Name the file to write, such as shop.backup.");
        }
        try (InputStream in = Files.newInputStream(path)) {
            byte[] head = in.readNBytes(HEAD.length);
            if (head.length > 0 && !beginsLikeOne(head)) {
                throw new BackupException(
                        path + " exists and is not a backup, so it is left alone. Choose another name.");
            }
        }
    }

    private static MessageDigest sha256() {
        try {
            return MessageDigest.getInstance("SHA-256");
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException(e);
        }
    }
}
