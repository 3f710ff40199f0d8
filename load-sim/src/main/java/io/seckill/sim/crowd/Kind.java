package io.seckill.sim.crowd;

import io.seckill.model.simulation.Load;
import io.seckill.model.simulation.Scenario;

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

    /** Scripts never walk away, so in {@code bots} the share is of the people alone. */
    public static boolean walksAway(int shopperNumber, Load load) {
        if (load.scenario() != Scenario.BOTS) {
            return Crowd.isAmong(shopperNumber, load.walkAwayPercent());
        }
        int scriptsBefore = shopperNumber / 10 + (shopperNumber + 25) / 50;
        return of(shopperNumber) == PERSON && Crowd.isAmong(shopperNumber - scriptsBefore, load.walkAwayPercent());
    }

    public String plural() {
        return plural;
    }
}
