package io.seckill.server.storefront;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.seckill.model.Json;
import io.seckill.server.fixture.TestSale;
import io.vertx.core.json.JsonArray;
import io.vertx.core.json.JsonObject;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.stream.Stream;

/** Someone at a browser on a narrow phone. Each step waits until it can be taken, and clicks and keys are real ones. */
final class Visitor {
    static final String ENTER = "\uE007";
    static final String ESCAPE = "\uE00C";

    /** Firefox never answers for a page that it has put away for the back button. */
    private static final Duration ONE_LOOK = Duration.ofSeconds(2);

    private static final String PROBE = resource("probe.js");
    private static final String AXE = resource("/axe.min.js");

    private final Browser browser;
    private final String window;
    private final String origin;
    private final List<String> preloads = new ArrayList<>();
    private String eachLook = "";

    Visitor(Browser browser, String window, String origin) {
        this.browser = browser;
        this.window = window;
        this.origin = origin;
        withScript(PROBE);
    }

    /** Runs in each page from now on, before the page's own scripts. */
    Visitor withScript(String script) {
        JsonObject preload =
                JsonObject.of("functionDeclaration", "() => {" + script + "}", "contexts", JsonArray.of(window));
        preloads.add(browser.bidi.send("script.addPreloadScript", preload).getString("script"));
        return this;
    }

    Visitor withClockOff(Duration error) {
        return withScript("""
                const Real = Date;
                const now = () => Real.now() + %d;
                globalThis.Date = class extends Real {
                  static now = now;
                  constructor(...given) { super(...(given.length > 0 ? given : [now()])); }
                };""".formatted(error.toMillis()));
    }

    Visitor opens(String address) {
        command(
                "browsingContext.navigate",
                JsonObject.of("url", address.startsWith("/") ? origin + address : address, "wait", "interactive"));
        return this;
    }

    Visitor at(TestSale sale) {
        return opens("/sale.html?id=" + sale.id());
    }

    Visitor reloads() {
        command("browsingContext.reload", JsonObject.of("wait", "interactive"));
        return this;
    }

    Visitor goesBack() {
        run("void history.back()");
        return this;
    }

    /** As on returning to the tab, which makes a page read at once. It is repeated until the next step can be taken. */
    Visitor looksAgain() {
        eachLook = "document.dispatchEvent(new Event('visibilitychange')), ";
        return this;
    }

    /** Moves the page's steady timer past the rest that the button takes after a click. */
    Visitor waitsForTheButton() {
        run("{ const real = performance.now.bind(performance); performance.now = () => real() + 5000; }");
        return looksAgain();
    }

    /** A button, a link or a choice. */
    Visitor press(String name) {
        String[] point = until("probe.target(%s)", name).split(",");
        return act(
                "pointer",
                JsonObject.of("type", "pointerMove", "x", Integer.valueOf(point[0]), "y", Integer.valueOf(point[1])),
                JsonObject.of("type", "pointerDown", "button", 0),
                JsonObject.of("type", "pointerUp", "button", 0));
    }

    /** Waits for the new page, since the old one may already show what the next step looks for. */
    Visitor pressToReload(String name) {
        run("window.beforeReload = true");
        return press(name).finds("!window.beforeReload");
    }

    Visitor pressKey(String key) {
        return act("key", JsonObject.of("type", "keyDown", "value", key), JsonObject.of("type", "keyUp", "value", key));
    }

    /** As autofill does: the whole value at once. */
    Visitor type(String label, String text) {
        until("probe.fill(%s, %s)", label, text);
        return this;
    }

    Visitor seesValue(String label, String value) {
        return finds("probe.control(%s)?.value === %s", label, value);
    }

    Visitor seesHeading(String name) {
        return finds("probe.named('h1, h2, h3', %1$s)?.textContent === %1$s", name);
    }

    Visitor sees(String text) {
        return finds("probe.text().includes(%s)", text);
    }

    Visitor seesNo(String text) {
        return finds("!probe.text().includes(%s)", text);
    }

    Visitor seesButton(String name) {
        until("probe.target(%s)", name);
        return this;
    }

    Visitor seesDisabled(String name) {
        return finds("probe.named('button', %s)?.ariaDisabled === 'true'", name);
    }

    Visitor isAlerted(String text) {
        return finds("probe.alerts().includes(%s)", text);
    }

    /** A row of a list of facts. */
    Visitor seesFact(String name, String value) {
        return finds("probe.fact(%s).startsWith(%s)", name, value);
    }

    /** Waits for a script's condition, in which each {@code %s} is one of the texts. */
    Visitor finds(String condition, String... texts) {
        until(condition, texts);
        return this;
    }

    /** Axe finds nothing serious, and nothing is wider than the screen. With {@code -Dscreenshots=DIR} it is also drawn there. */
    Visitor findsItSound(String name) {
        String folder = System.getProperty("screenshots");
        if (folder != null) {
            run("scrollTo(0, 0)");
            String picture = command("browsingContext.captureScreenshot", JsonObject.of("origin", "document"))
                    .getString("data");
            try {
                Files.write(
                        Path.of(folder, name + "-" + Json.name(browser.kind) + ".png"),
                        Base64.getDecoder().decode(picture));
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
        if (run("typeof axe").equals("undefined")) {
            run(AXE + ";0");
        }
        assertThat(run("scrollTo(0, 0), probe.flaws()")).as(name).isEmpty();
        return this;
    }

    /** Gives a script's result as text. */
    String run(String script) {
        return run(script, Bidi.PATIENCE);
    }

    private String run(String script, Duration patience) {
        JsonObject outcome = browser.bidi.send(
                "script.evaluate",
                JsonObject.of("expression", script, "target", JsonObject.of("context", window), "awaitPromise", true),
                patience);
        if (outcome.containsKey("exceptionDetails")) {
            throw new Bidi.Refused(outcome.getJsonObject("exceptionDetails").getString("text"));
        }
        return String.valueOf(outcome.getJsonObject("result").getValue("value"));
    }

    /** Gives the value of a script once it is truthy, on whichever page the window has by then. */
    String until(String script, String... texts) {
        String test = script.formatted(Stream.of(texts).map(Json::text).toArray());
        Instant deadline = Instant.now().plus(Bidi.PATIENCE);
        String fault = "";
        while (Instant.now().isBefore(deadline)) {
            try {
                String value = run(eachLook + "probe.soon(() => " + test + ")", ONE_LOOK);
                if (!value.isEmpty()) {
                    eachLook = "";
                    return value;
                }
            } catch (Bidi.Refused leavingThePage) {
                fault = leavingThePage.getMessage();
            }
        }
        throw new AssertionError("Never true in %s: %s %s\nThe page: %s"
                .formatted(browser.kind, test, fault, run("location.href + ' ' + probe.text()")));
    }

    /** Leaves the window on an empty page of the shop's origin, with nothing remembered. */
    void leaves() {
        opens(Wire.BLANK).run("localStorage.clear()");
        preloads.forEach(script -> browser.bidi.send("script.removePreloadScript", JsonObject.of("script", script)));
        browser.bidi.send("storage.deleteCookies", new JsonObject());
    }

    JsonObject command(String method, JsonObject parameters) {
        return browser.bidi.send(method, parameters.put("context", window));
    }

    private Visitor act(String device, JsonObject... steps) {
        command(
                "input.performActions",
                JsonObject.of(
                        "actions",
                        JsonArray.of(JsonObject.of(
                                "type", device, "id", device, "actions", JsonArray.of((Object[]) steps)))));
        return this;
    }

    static String resource(String name) {
        try (InputStream file = Visitor.class.getResourceAsStream(name)) {
            return new String(file.readAllBytes(), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
