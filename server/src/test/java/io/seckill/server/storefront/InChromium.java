package io.seckill.server.storefront;

import java.util.stream.Stream;

/** For tests that are not worth Firefox's time in every run. {@code -Dbrowsers=firefox} runs them there. */
abstract class InChromium extends InBrowser {
    static Stream<Browser.Kind> kinds() {
        return unlessNamed("chromium");
    }
}
