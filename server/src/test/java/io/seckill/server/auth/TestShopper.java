package io.seckill.server.auth;

import io.seckill.model.Renewal;
import io.seckill.model.Session;
import io.seckill.model.account.SignIn;
import io.seckill.model.account.SignUp;
import io.seckill.server.fixture.Answer;
import io.seckill.server.fixture.Api;
import io.seckill.server.fixture.TestNode;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;

/** A shopper with a real account. */
record TestShopper(TestNode node, String phone) {
    static final String PASSWORD = "correct horse battery";

    private static final AtomicInteger NUMBERS = new AtomicInteger();

    static String newPhone() {
        return "+86139%08d".formatted(NUMBERS.incrementAndGet());
    }

    static TestShopper signUp(TestNode node) {
        String phone = newPhone();
        node.anonymous()
                .post("/api/shoppers", new SignUp(phone, PASSWORD, null, null))
                .expect(201);
        return new TestShopper(node, phone);
    }

    Answer signIn(Api from, String password) {
        return from.post("/api/sessions", SignIn.withPassword(phone, password));
    }

    Session signIn() {
        return signIn(node.anonymous(), PASSWORD).expect(200).as(Session.class);
    }

    static Answer me(TestNode node, Session session) {
        return new Api(node, session.accessToken()).get("/api/me");
    }

    static Answer renew(TestNode node, Session session) {
        return node.anonymous().post("/api/sessions/refresh", new Renewal(session.refreshToken()));
    }

    /** The Cookie header that a browser would send after this answer. */
    static String cookies(Answer answer) {
        return answer.headers().allValues("Set-Cookie").stream()
                .map(cookie -> cookie.substring(0, cookie.indexOf(';')))
                .collect(Collectors.joining("; "));
    }
}
