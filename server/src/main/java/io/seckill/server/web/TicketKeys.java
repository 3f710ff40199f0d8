package io.seckill.server.web;

import static java.util.Arrays.copyOfRange;

import io.netty.handler.ssl.OpenSslSessionTicketKey;
import io.seckill.model.signing.Signer;
import java.security.PrivateKey;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** The keys that seal TLS session tickets in one period. Each node derives the same, so any resumes what another began. */
record TicketKeys(List<String> secrets, long period) {
    static final Duration PERIOD = Duration.ofHours(6);

    static TicketKeys at(List<String> secrets, long millis) {
        return new TicketKeys(secrets, millis / PERIOD.toMillis());
    }

    /**
     * The first seals. The others open tickets of the period before, of a node whose clock is ahead, and of a secret
     * that is being replaced. The certificate's key goes in, so that the secret alone opens no ticket.
     */
    OpenSslSessionTicketKey[] derive(PrivateKey certificateKey) {
        List<OpenSslSessionTicketKey> keys = new ArrayList<>();
        for (String secret : secrets) {
            for (long each : new long[] {period, period - 1, period + 1}) {
                byte[] name = new Signer(List.of(secret), "ticket name " + each).sign(certificateKey.getEncoded());
                byte[] key = new Signer(List.of(secret), "ticket key " + each).sign(certificateKey.getEncoded());
                keys.add(new OpenSslSessionTicketKey(
                        copyOfRange(name, 0, 16), copyOfRange(key, 0, 16), copyOfRange(key, 16, 32)));
            }
        }
        return keys.toArray(OpenSslSessionTicketKey[]::new);
    }
}
