package io.seckill.sim.report;

import java.util.List;
import java.util.stream.Collectors;
import org.unbescape.html.HtmlEscape;

/** Text made safe for a page. */
final class Html {
    private Html() {}

    static String text(String text) {
        return HtmlEscape.escapeHtml4Xml(text);
    }

    /** Each text in an element of its own. */
    static String each(List<String> texts, String element) {
        return texts.stream()
                .map(text -> "<" + element + ">" + text(text) + "</" + element + ">")
                .collect(Collectors.joining());
    }
}
