package io.seckill.server.captcha;

import java.util.random.RandomGenerator;

/** A sum that can be done in the head. Its answer is drawn first, so that no answer is a better guess than another. */
record Sum(String text, int answer) {
    private static final int SMALLEST = 110;
    private static final int LARGEST = 990;

    static Sum random(RandomGenerator random) {
        int answer = random.nextInt(SMALLEST, LARGEST + 1);
        int digit = random.nextInt(2, 10);
        return new Sum(
                random.nextBoolean() ? (answer - digit) + "+" + digit + "=" : (answer + digit) + "-" + digit + "=",
                answer);
    }
}
