package io.seckill.server.auth;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class Argon2Test {
    private static final String MADE_BY_PASSWORD4J =
            "$argon2id$v=19$m=19456,t=2,p=1$aXh0ZWVuIGJ5dGUgc2FsdA$Lq+9UrlIppW6lDvEHrMkW/1WVLPhFFcr8v8l4dcAKkM";

    @Test
    void anotherLibrarysHashMatchesItsPasswordAloneWhateverTheReusedMemoryHeld() {
        assertThat(Argon2.matches("correct horsf", MADE_BY_PASSWORD4J)).isFalse();
        assertThat(Argon2.matches("correct horse", MADE_BY_PASSWORD4J)).isTrue();
    }
}
