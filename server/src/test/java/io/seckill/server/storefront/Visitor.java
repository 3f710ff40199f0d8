package io.seckill.server.storefront;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;

import com.microsoft.playwright.Browser;
import com.microsoft.playwright.BrowserContext;
import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.options.AriaRole;
import com.microsoft.playwright.options.RequestOptions;
import io.seckill.server.fixture.TestNode;
import io.seckill.server.fixture.TestSale;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** Someone at a phone's browser. They find things by role and name, as a screen reader does. */
final class Visitor {
    final Page page;

    /** Script errors, breaches of the content policy, pop-ups and requests to other hosts. */
    final List<String> faults = new ArrayList<>();

    private final MerchantSite site;

    Visitor(Browser browser, TestNode node, MerchantSite site, String locale) {
        this.site = site;
        BrowserContext context = browser.newContext(new Browser.NewContextOptions()
                .setBaseURL(node.url().toString())
                .setLocale(locale)
                .setTimezoneId("Europe/Berlin")
                .setViewportSize(390, 844)
                .setExtraHTTPHeaders(Map.of("X-Forwarded-For", node.anonymous().address())));
        context.setDefaultTimeout(Chromium.PATIENCE_MILLIS);
        page = context.newPage();
        page.onPageError(faults::add);
        page.onConsoleMessage(message -> {
            // Chromium logs every refusal, such as a 409, in these words.
            if (message.type().equals("error") && !message.text().startsWith("Failed to load resource")) {
                faults.add(message.text());
            }
        });
        page.onDialog(dialog -> {
            faults.add("a pop-up: " + dialog.message());
            dialog.dismiss();
        });
        page.onRequest(request -> {
            if (!request.url().startsWith("http://127.0.0.1:") && !request.url().startsWith("data:")) {
                faults.add("a request to " + request.url());
            }
        });
    }

    Visitor withClockOff(Duration error) {
        page.clock().setSystemTime(System.currentTimeMillis() + error.toMillis());
        return this;
    }

    Visitor signsInWithTheShop() {
        page.navigate("/account.html?next=/account.html");
        return press("Sign in with the shop").seesHeading("My account");
    }

    /** Leaves the browser as a sign-in would, without the time that its pages take. */
    Visitor signedIn() {
        page.request().post("/api/sessions/sso", RequestOptions.create().setData(Map.of("token", site.token())));
        page.navigate("/api/time");
        page.evaluate("localStorage.setItem('seckill.session', JSON.stringify({ lapsesAt: Date.now() + 900000 }))");
        return this;
    }

    /** As on returning to the tab, which makes a page read at once. */
    Visitor looksAgain() {
        page.evaluate("document.dispatchEvent(new Event('visibilitychange'))");
        return this;
    }

    Visitor at(TestSale sale) {
        page.navigate("/sale.html?id=" + sale.id());
        return this;
    }

    Locator button(String name) {
        return page.getByRole(AriaRole.BUTTON, new Page.GetByRoleOptions().setName(name));
    }

    Locator link(String name) {
        return page.getByRole(AriaRole.LINK, new Page.GetByRoleOptions().setName(name));
    }

    Locator heading(String name) {
        return page.getByRole(
                AriaRole.HEADING, new Page.GetByRoleOptions().setName(name).setExact(true));
    }

    /** Waits for the button to be enabled. */
    Visitor press(String name) {
        button(name).click();
        return this;
    }

    Visitor type(String label, String text) {
        page.getByLabel(Pattern.compile("^" + label.replace("?", "\\?"))).fill(text);
        return this;
    }

    Visitor seesHeading(String name) {
        assertThat(heading(name)).isVisible();
        return this;
    }

    Visitor sees(String text) {
        assertThat(page.locator("body")).containsText(text);
        return this;
    }

    Visitor isAlerted(String text) {
        assertThat(page.getByRole(AriaRole.ALERT).filter(new Locator.FilterOptions().setHasText(text)))
                .isVisible();
        return this;
    }

    /** The value of a row of the order's facts. */
    Locator fact(String name) {
        return page.locator("dt:text-is('" + name + "') + dd");
    }
}
