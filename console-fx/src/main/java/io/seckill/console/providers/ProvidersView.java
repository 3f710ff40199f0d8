package io.seckill.console.providers;

import static io.seckill.console.text.Messages.tr;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import atlantafx.base.theme.Styles;
import io.seckill.console.providers.ProvidersViewModel.Verdict;
import io.seckill.console.text.Messages;
import io.seckill.console.ui.Layouts;
import io.seckill.console.ui.Placeholder;
import io.seckill.console.ui.PlainScreen;
import io.seckill.console.ui.Screen;
import io.seckill.console.ui.Tone;
import io.seckill.console.ui.Ui;
import io.seckill.model.Json;
import io.seckill.model.provider.ProviderMode;
import io.seckill.model.provider.ProviderName;
import io.seckill.model.provider.ProviderSettings;
import java.util.List;
import java.util.Map;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.input.Clipboard;
import javafx.scene.input.DataFormat;
import org.kordamp.ikonli.feather.Feather;

/** A card for each provider. It is for owners. */
public final class ProvidersView {
    private ProvidersView() {}

    public static Screen of(ProvidersViewModel model) {
        return new PlainScreen(
                Placeholder.until(
                        model.providers(),
                        model::load,
                        all -> all.stream()
                                .map(provider -> card(model, provider))
                                .toList()),
                model::load);
    }

    private static Node card(ProvidersViewModel model, ProviderSettings provider) {
        ProviderName name = provider.name();
        String id = Json.name(name);
        boolean ready = provider.state() == ProviderSettings.State.READY;
        boolean stored = provider.state() != ProviderSettings.State.NOT_SET_UP;
        ObservableValue<Verdict> verdict = model.verdict(name);
        return Layouts.card(
                Layouts.row(
                        Ui.label(Messages.label(name), "panel-title"),
                        Ui.id("mode-" + id, mode(provider)),
                        Layouts.spacer(),
                        Ui.shownIf(
                                ready,
                                Ui.button(
                                        "test-" + id, tr("Test connection"), Feather.ACTIVITY, () -> model.test(name))),
                        Ui.button(
                                "keys-" + id,
                                ready ? tr("Replace the keys") : tr("Enter keys"),
                                Feather.KEY,
                                () -> model.enterKeys(provider)),
                        Ui.shownIf(
                                stored,
                                Ui.button("remove-" + id, tr("Remove"), Feather.TRASH_2, () -> model.remove(name)))),
                Ui.note(purpose(name)),
                Ui.shownWhen(
                        verdict.map(_ -> true).orElse(false),
                        Layouts.rebuilt(
                                0,
                                verdict,
                                latest -> List.of(Ui.id("verdict-" + id, notice(latest.tone(), latest.text()))))),
                Layouts.facts(
                        Ui.shownIf(stored, Layouts.fact(tr("Account"), requireNonNullElse(provider.account(), ""))),
                        Layouts.fact(tr("Address for notices"), copyable("copy-" + id, provider.noticeUrl()))),
                notice(Tone.WARNING, warning(provider)));
    }

    private static Node copyable(String id, String text) {
        Runnable copy = () -> Clipboard.getSystemClipboard().setContent(Map.of(DataFormat.PLAIN_TEXT, text));
        return Layouts.row(Ui.label(text), Ui.button(id, tr("Copy"), Feather.COPY, copy, Styles.FLAT, Styles.SMALL));
    }

    private static String warning(ProviderSettings provider) {
        return provider.mode() == ProviderMode.LIVE && !provider.noticeUrl().startsWith("https:")
                ? tr("Live payments need a public HTTPS address. State it in the shop's settings.")
                : "";
    }

    private static Label mode(ProviderSettings provider) {
        return switch (provider.state()) {
            case NOT_SET_UP -> Ui.badge(tr("Not set up"), Tone.NEUTRAL);
            case KEYS_UNREADABLE -> Ui.badge(tr("The shop's secret has changed: enter the keys again"), Tone.DANGER);
            case READY ->
                Ui.badge(
                        Messages.label(requireNonNull(provider.mode())),
                        provider.mode() == ProviderMode.LIVE ? Tone.SUCCESS : Tone.WARNING);
        };
    }

    private static String purpose(ProviderName name) {
        return switch (name) {
            case STRIPE -> tr("Cards, Apple Pay and Google Pay, in most currencies.");
            case ALIPAY -> tr("Yuan, on computers and in phones' browsers.");
            case WECHAT -> tr("Yuan, by QR code, in phones' browsers and inside WeChat. It has no test mode.");
        };
    }

    private static Label notice(Tone tone, String text) {
        return Ui.notice(tone, new SimpleStringProperty(text));
    }
}
