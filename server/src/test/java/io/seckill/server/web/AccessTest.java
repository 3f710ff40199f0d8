package io.seckill.server.web;

import static org.assertj.core.api.Assertions.assertThat;

import io.seckill.model.Ids;
import io.seckill.model.Json;
import io.seckill.model.Role;
import io.seckill.server.fixture.Answer;
import io.seckill.server.fixture.TestNode;
import io.vertx.core.json.JsonObject;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.Test;

/** Who gets in where is written out here by hand, apart from the routes' own declarations. */
class AccessTest {

    /** The first line that fits a route counts; a star stands for any text. A new route is closed unless it is listed. */
    private static final String POLICY = """
            public   POST /api/admin/sessions
            public   POST /api/admin/sessions/refresh
            viewer   DELETE /api/admin/sessions/current
            viewer   POST /api/admin/me/password
            viewer   POST /api/admin/me/second-factor*
            owner    * /api/admin/payment-providers*
            merchant GET /api/admin/sales/{id}/access
            merchant GET /api/admin/sales/{id}/guests
            owner    * /api/admin/staff*
            owner    * /api/admin/api-keys*
            owner    * /api/admin/*/secret
            merchant GET /api/admin/rehearsals/{id}/shoppers.csv
            viewer   GET /api/admin/*
            owner    POST /api/admin/shoppers/{id}/erase
            owner    * /api/admin/defence
            owner    * /api/admin/checkout*
            owner    * /api/admin/sign-in/*
            owner    PUT /api/admin/notice-settings/*
            owner    PATCH /api/admin/notice-settings/*
            owner    DELETE /api/admin/notice-settings/*
            owner    DELETE /api/admin/failed-notices
            merchant POST /api/admin/webhooks/{id}/resend
            owner    * /api/admin/webhooks*
            owner    PATCH /api/admin/shop/place
            owner    POST /api/admin/backups
            owner    POST /api/admin/restore/reopen
            merchant * /api/admin/*
            public   GET /api/openapi.json
            public   GET /health/*
            public   GET /api/time
            public   GET /api/shop
            public   GET /api/shop/pages/{name}
            public   GET /api/delivery-charges
            public   GET /api/delivery-zones
            public   GET /api/proof-of-work
            public   GET /api/sessions/oidc/*
            public   POST /api/payment-notices/{provider}
            public   POST /api/reminders/{token}/cancel
            public   GET /api/pictures/{name}
            public   GET /api/sales
            public   GET /api/sales/{id}
            public   GET /api/sales/{id}/draw*
            public   GET /api/sales/{id}/line
            public   GET /api/campaigns/{id}
            public   GET /api/sign-in-options
            public   POST /api/shoppers
            public   POST /api/sessions*
            public   POST /api/verification-codes
            public   POST /api/password-resets
            public   POST /api/checkout/*
            buyer    GET /api/sales/{id}/captcha
            buyer    POST /api/sales/{id}/path
            buyer    POST /api/sales/{id}/buy/{path}
            buyer    POST /api/sales/{id}/rehearsal-sessions
            buyer    GET /api/sales/{id}/orders/{orderId}
            buyer    POST /api/sales/{id}/orders/{orderId}/cancel
            buyer    * /api/sales/{id}/orders/{orderId}/payment*
            buyer    POST /api/sales/{id}/orders/{orderId}/claim
            buyer    PUT /api/sales/{id}/orders/{orderId}/entry
            buyer    GET /api/sales/{id}/my-*
            shopper  * /api/*
            """;

    private static final Map<String, Set<String>> ADMITTED = Map.of(
            "shopper", Set.of("shopper", "shopper's cookie"),
            "buyer", Set.of("shopper", "shopper's cookie", "rehearsal's shopper"),
            "viewer", Set.of("viewer", "viewer's key", "merchant", "merchant's key", "owner", "owner's key"),
            "merchant", Set.of("merchant", "merchant's key", "owner", "owner's key"),
            "owner", Set.of("owner", "owner's key"));

    private static String levelOf(Operation operation) {
        return POLICY.lines()
                .map(line -> line.split(" +", 2))
                .filter(line -> operation.toString().matches("\\Q" + line[1].replace("*", "\\E.*\\Q") + "\\E"))
                .map(line -> line[0])
                .findFirst()
                .orElse("unlisted");
    }

    /** The header that each kind of caller sends. */
    private static Map<String, String> credentials(TestNode node) {
        Map<String, String> tokens = new LinkedHashMap<>();
        String shopper = node.shopper().token();
        String owner = node.admin().token();
        tokens.put("shopper", shopper);
        tokens.put(
                "rehearsal's shopper",
                node.as(new Caller.Shopper(1, 0, Ids.next())).token());
        for (Role role : Role.values()) {
            String name = Json.name(role);
            tokens.put(
                    name, node.as(new Caller.Staff(Ids.next(), 0, name, role)).token());
            Answer key = node.admin().post("/api/admin/api-keys", JsonObject.of("name", name, "role", name));
            tokens.put(name + "'s key", key.expect(201).text("secret"));
        }
        tokens.put("unknown key", "sk_" + "a".repeat(43));
        tokens.put("expired shopper", node.parts().tokens().issue(new Caller.Shopper(1, 0, 0), 1000));
        tokens.put("expired owner", node.parts().tokens().issue(new Caller.Staff(1, 0, "old", Role.OWNER), 1000));
        tokens.put("unsigned owner", owner.substring(0, owner.lastIndexOf('.') + 1));
        tokens.put(
                "owner signed as a shopper",
                owner.substring(0, owner.lastIndexOf('.')) + shopper.substring(shopper.lastIndexOf('.')));
        tokens.replaceAll((who, token) -> "Authorization: Bearer " + token);
        tokens.put("shopper's cookie", "Cookie: seckill_access=" + shopper);
        tokens.put("owner's token as a cookie", "Cookie: seckill_access=" + owner);
        tokens.put("nobody", "Accept: */*");
        return tokens;
    }

    @Test
    void everyRouteLetsInExactlyThoseItShould() throws IOException {
        SoftAssertions softly = new SoftAssertions();
        try (TestNode node = TestNode.start(Map.of())) {
            Map<String, String> credentials = credentials(node);
            List<Operation> operations = Operation.allOf(node);
            assertThat(operations).hasSizeGreaterThan(60);
            for (Operation operation : operations) {
                String level = levelOf(operation);
                List<String> admitted = new ArrayList<>();
                for (var credential : credentials.entrySet()) {
                    // Closing an account ends its token.
                    boolean spends = operation.path().equals("/api/me/close")
                            && credential.getKey().startsWith("shopper");
                    if (getsIn(
                            node,
                            operation,
                            spends ? credentials(node).get(credential.getKey()) : credential.getValue())) {
                        admitted.add(credential.getKey());
                    }
                }
                Set<String> expected =
                        level.equals("public") ? credentials.keySet() : ADMITTED.getOrDefault(level, Set.of());
                softly.assertThat(new TreeSet<>(admitted)).as("%s", operation).isEqualTo(new TreeSet<>(expected));
                softly.assertThat(operation.description().getString("x-access"))
                        .as("x-access of %s", operation)
                        .isEqualTo(level);
            }
        }
        softly.assertAll();
    }

    /** Ids name nothing and bodies are empty, so whoever gets in is mostly refused for that. */
    private static boolean getsIn(TestNode node, Operation operation, String credential) throws IOException {
        try (RawConnection connection = new RawConnection(node)) {
            Answer answer = connection.call(
                    operation.toString().replaceAll("\\{\\w+}", "x"),
                    credential,
                    "X-Forwarded-For: " + node.anonymous().address());
            assertThat(answer.status()).as("%s gave %s", operation, answer).isNotIn(429, 500);
            return answer.header("WWW-Authenticate") == null && !refusedAtTheDoor(answer);
        }
    }

    /** A handler that forbids something says why. */
    private static boolean refusedAtTheDoor(Answer answer) {
        return "forbidden".equals(answer.code()) && answer.text("detail").equals(answer.text("title"));
    }
}
