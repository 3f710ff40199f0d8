package io.seckill.server.web;

import io.seckill.model.Role;

/** Whom a token stands for. */
public sealed interface Caller {
    long id();

    /** The sign-in that the token came from; 0 for an API key or a rehearsal's shopper. */
    long sessionId();

    /** A rehearsal's shoppers are numbered from 1, and belong to the one sale that {@code rehearsalId} names. */
    record Shopper(long id, long sessionId, long rehearsalId) implements Caller {
        public boolean rehearses() {
            return rehearsalId != 0;
        }
    }

    record Staff(long id, long sessionId, String name, Role role) implements Caller {}
}
