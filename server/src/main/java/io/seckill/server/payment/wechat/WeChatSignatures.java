package io.seckill.server.payment.wechat;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import io.seckill.server.payment.provider.Outcome;
import io.seckill.server.payment.provider.Rsa;
import io.seckill.server.platform.Futures;
import io.vertx.core.Future;
import io.vertx.core.MultiMap;
import io.vertx.core.Promise;
import java.math.BigInteger;
import java.security.PublicKey;
import java.security.cert.X509Certificate;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * Checks WeChat Pay's signatures. Platform certificates are fetched when a signature names an unknown one, which follows
 * their rotation with no timer. That also serves a merchant who is moving to the public key, and is sent both kinds.
 */
final class WeChatSignatures {
    static final String HEADER = "Wechatpay-Signature";

    private static final String PROBE = "WECHATPAY/SIGNTEST/";
    private static final long TOLERANCE_SECONDS = 300;

    /** Anyone can send a notice that names an unknown certificate. */
    private static final Duration FETCH_INTERVAL = Duration.ofSeconds(5);

    private final WeChatMerchant merchant;
    private final Supplier<Outcome<JsonNode>> download;
    private final InstantSource clock;
    private volatile Map<BigInteger, X509Certificate> certificates = Map.of();
    private Future<Outcome<Boolean>> latestFetch = Future.succeededFuture(new Outcome.Done<>(true));
    private Instant nextFetch = Instant.MIN;

    WeChatSignatures(WeChatMerchant merchant, Supplier<Outcome<JsonNode>> download, InstantSource clock) {
        this.merchant = merchant;
        this.download = download;
        this.clock = clock;
    }

    /** Gives the body back, or refuses it. Awaits. */
    Outcome<String> verify(MultiMap headers, String body) {
        Function<String, String> header = name -> requireNonNullElse(headers.get(name), "");
        String signature = header.apply(HEADER);
        String seconds = header.apply("Wechatpay-Timestamp");
        if (signature.startsWith(PROBE)) {
            return new Outcome.Refused<>("The signature is WeChat Pay's probe");
        }
        if (!seconds.matches("\\d{1,12}")
                || Math.abs(Long.parseLong(seconds) - clock.instant().getEpochSecond()) > TOLERANCE_SECONDS) {
            return new Outcome.Refused<>("Wechatpay-Timestamp is missing, or over five minutes from this shop's clock");
        }
        return key(header.apply("Wechatpay-Serial"))
                .then(key -> Rsa.verifies(
                                key, WeChatMerchant.lines(seconds, header.apply("Wechatpay-Nonce"), body), signature)
                        ? new Outcome.Done<>(body)
                        : new Outcome.Refused<>("The signature does not match WeChat Pay's public key or certificate"));
    }

    private Outcome<PublicKey> key(String serial) {
        Outcome<PublicKey> unknown = new Outcome.Refused<>(
                "Wechatpay-Serial names neither the public key that was entered nor a valid platform certificate");
        if (!serial.matches("\\p{XDigit}{1,64}")) {
            PublicKey key = merchant.publicKeys().get(serial);
            return key == null ? unknown : new Outcome.Done<>(key);
        }
        BigInteger number = new BigInteger(serial, 16);
        Outcome<Boolean> fetched = certificates.containsKey(number) ? new Outcome.Done<>(true) : fetch();
        return fetched.then(_ -> {
            X509Certificate certificate = certificates.get(number);
            return certificate == null || certificate.getNotAfter().toInstant().isBefore(clock.instant())
                    ? unknown
                    : new Outcome.Done<>(certificate.getPublicKey());
        });
    }

    /** All who ask meanwhile share one call. */
    private Outcome<Boolean> fetch() {
        Promise<Outcome<Boolean>> mine = Promise.promise();
        Future<Outcome<Boolean>> shared;
        boolean due;
        synchronized (this) {
            due = latestFetch.isComplete() && !clock.instant().isBefore(nextFetch);
            if (due) {
                nextFetch = clock.instant().plus(FETCH_INTERVAL);
                latestFetch = mine.future();
            }
            shared = latestFetch;
        }
        if (due) {
            Futures.attempt(() -> Future.succeededFuture(download.get().then(this::keep)))
                    .onComplete(mine);
        }
        return shared.await();
    }

    /** Only WeChat Pay and the merchant have the key that they are encrypted with, which proves where they come from. */
    private Outcome<Boolean> keep(JsonNode list) {
        Map<BigInteger, X509Certificate> read = new HashMap<>();
        for (JsonNode item : list.path("data")) {
            merchant.decrypt(item.path("encrypt_certificate"))
                    .flatMap(Rsa::certificate)
                    .ifPresent(certificate -> read.put(certificate.getSerialNumber(), certificate));
        }
        if (read.isEmpty()) {
            return new Outcome.Refused<>(
                    "WeChat Pay's certificates cannot be decrypted with the APIv3 key that was entered");
        }
        certificates = read;
        return new Outcome.Done<>(true);
    }
}
