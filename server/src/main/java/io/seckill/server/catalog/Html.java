package io.seckill.server.catalog;

import java.io.IOException;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.util.regex.Pattern;
import javax.swing.text.MutableAttributeSet;
import javax.swing.text.html.HTML;
import javax.swing.text.html.HTMLEditorKit;
import javax.swing.text.html.parser.ParserDelegator;

/** The text of a shop's description, a line for each paragraph. */
final class Html extends HTMLEditorKit.ParserCallback {
    /** Far more than a description may have. */
    private static final int MAX_READ = 100_000;

    private static final Pattern AROUND_BREAKS = Pattern.compile(" *+\n[ \n]*+");

    private final StringBuilder text = new StringBuilder();
    private boolean hidden;

    private Html() {}

    static String text(String html) {
        if (html.indexOf('<') < 0 && html.indexOf('&') < 0) {
            return html;
        }
        Html reader = new Html();
        try {
            // The JDK's parser knows every common entity but this one.
            new ParserDelegator()
                    .parse(
                            new StringReader(html.substring(0, Math.min(html.length(), MAX_READ))
                                    .replace("&apos;", "'")),
                            reader,
                            true);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return AROUND_BREAKS.matcher(reader.text).replaceAll("\n").strip();
    }

    @Override
    public void handleText(char[] characters, int position) {
        if (!hidden) {
            text.append(characters);
        }
    }

    @Override
    public void handleStartTag(HTML.Tag tag, MutableAttributeSet attributes, int position) {
        hidden = tag.equals(HTML.Tag.STYLE) || tag.equals(HTML.Tag.SCRIPT);
        handleSimpleTag(tag, attributes, position);
    }

    @Override
    public void handleEndTag(HTML.Tag tag, int position) {
        hidden = false;
        breakAt(tag);
    }

    @Override
    public void handleSimpleTag(HTML.Tag tag, MutableAttributeSet attributes, int position) {
        breakAt(tag);
    }

    private void breakAt(HTML.Tag tag) {
        if (tag.equals(HTML.Tag.TD) || tag.equals(HTML.Tag.TH)) {
            text.append(text.isEmpty() || text.charAt(text.length() - 1) == ' ' ? "" : " ");
        } else if (tag.breaksFlow() || tag.isBlock()) {
            text.append('\n');
        }
    }
}
