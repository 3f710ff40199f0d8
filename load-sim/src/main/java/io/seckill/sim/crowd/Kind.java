package io.seckill.sim.crowd;

/** Who a shopper is in the {@code bots} scenario: one in ten is a script, and one in fifty guesses paths. */
public enum Kind {
    PERSON("people"),
    CLICKER("repeat-clickers"),
    GUESSER("path guessers");

    private final String plural;

    Kind(String plural) {
        this.plural = plural;
    }

    public static Kind of(int shopperNumber) {
        if (shopperNumber % 10 == 0) {
            return CLICKER;
        }
        return shopperNumber % 50 == 25 ? GUESSER : PERSON;
    }

    public String plural() {
        return plural;
    }
}
