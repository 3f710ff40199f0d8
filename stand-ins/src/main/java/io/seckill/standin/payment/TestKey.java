package io.seckill.standin.payment;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.vertx.core.buffer.Buffer;
import java.math.BigInteger;
import java.security.GeneralSecurityException;
import java.security.Key;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.Signature;
import java.util.Base64;
import java.util.HexFormat;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import javax.security.auth.x500.X500Principal;

/** The RSA keys of the stand-ins. They are made once in each process, since that takes a while. */
public enum TestKey {
    MERCHANT,
    PROVIDER,
    /** The provider's after a rotation. */
    NEXT;

    private static final String ALGORITHM = "SHA256withRSA";
    private static final String SHA256_WITH_RSA = "300d06092a864886f70d01010b0500";
    private static final String SM3_WITH_SM2 = "300a06082a811ccf55018375";
    private static final String SM2_KEY = "3059301306072a8648ce3d020106082a811ccf5501822d03420004" + "11".repeat(64);
    private static final Map<TestKey, KeyPair> PAIRS = new ConcurrentHashMap<>();

    public String privatePem() {
        return pem("PRIVATE KEY", pair().getPrivate().getEncoded());
    }

    public String publicPem() {
        return pem("PUBLIC KEY", pair().getPublic().getEncoded());
    }

    public String privateBase64() {
        return base64(pair().getPrivate());
    }

    public String publicBase64() {
        return base64(pair().getPublic());
    }

    public String sign(String text) {
        return Base64.getEncoder().encodeToString(sign(text.getBytes(UTF_8)));
    }

    public boolean verifies(String text, String signature) {
        try {
            Signature check = Signature.getInstance(ALGORITHM);
            check.initVerify(pair().getPublic());
            check.update(text.getBytes(UTF_8));
            return check.verify(Base64.getDecoder().decode(signature));
        } catch (GeneralSecurityException | IllegalArgumentException e) {
            return false;
        }
    }

    /** A certificate for this key, signed by the provider. */
    public String certificate(String issuer, BigInteger serial) {
        return certificate(issuer, serial, SHA256_WITH_RSA, pair().getPublic().getEncoded());
    }

    /** One on China's SM2 curve, which the JDK cannot read. */
    public static String sm2Certificate(String issuer) {
        return certificate(issuer, BigInteger.ONE, SM3_WITH_SM2, HexFormat.of().parseHex(SM2_KEY));
    }

    private static String certificate(String issuer, BigInteger serial, String algorithmHex, byte[] publicKey) {
        byte[] algorithm = HexFormat.of().parseHex(algorithmHex);
        byte[] name = new X500Principal(issuer).getEncoded();
        byte[] validity =
                der(0x30, der(0x17, "200101000000Z".getBytes(UTF_8)), der(0x17, "491231000000Z".getBytes(UTF_8)));
        byte[] content = der(0x30, der(0x02, serial.toByteArray()), algorithm, name, validity, name, publicKey);
        return pem("CERTIFICATE", der(0x30, content, algorithm, der(0x03, new byte[1], PROVIDER.sign(content))));
    }

    private byte[] sign(byte[] bytes) {
        try {
            Signature signature = Signature.getInstance(ALGORITHM);
            signature.initSign(pair().getPrivate());
            signature.update(bytes);
            return signature.sign();
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
    }

    private KeyPair pair() {
        return PAIRS.computeIfAbsent(this, _ -> {
            try {
                KeyPairGenerator generator = KeyPairGenerator.getInstance("RSA");
                generator.initialize(2048);
                return generator.generateKeyPair();
            } catch (GeneralSecurityException e) {
                throw new IllegalStateException(e);
            }
        });
    }

    private static byte[] der(int tag, byte[]... parts) {
        Buffer content = Buffer.buffer();
        Stream.of(parts).forEach(content::appendBytes);
        Buffer head = Buffer.buffer().appendByte((byte) tag);
        if (content.length() > 255) {
            head.appendByte((byte) 0x82).appendByte((byte) (content.length() >> 8));
        } else if (content.length() > 127) {
            head.appendByte((byte) 0x81);
        }
        return head.appendByte((byte) content.length()).appendBuffer(content).getBytes();
    }

    private static String base64(Key key) {
        return Base64.getEncoder().encodeToString(key.getEncoded());
    }

    private static String pem(String kind, byte[] bytes) {
        return "-----BEGIN " + kind + "-----\n"
                + Base64.getMimeEncoder(64, new byte[] {'\n'}).encodeToString(bytes) + "\n-----END " + kind + "-----\n";
    }
}
