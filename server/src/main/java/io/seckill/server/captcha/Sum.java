package io.seckill.server.captcha;

import java.util.random.RandomGenerator;

/** A sum that can be done in the head. Its answer is drawn first, so that no answer is a better guess than another. */
record Sum(String text, int answer) {
    private static final int SMALLEST = 20;
    private static final int LARGEST = 90;

    static Sum random(RandomGenerator random) {
        int choice = random.nextInt((LARGEST - SMALLEST + 1) * 8 * 2);
        int answer = SMALLEST + choice / 16;
        int digit = 2 + choice / 2 % 8;
        return new Sum(choice % 2 == 0 ? (answer - digit) + "+" + digit + "=" : (answer + digit) + "-" + digit + "=", answer);
    }
}
