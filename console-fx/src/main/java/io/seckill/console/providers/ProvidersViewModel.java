package io.seckill.console.providers;

import static io.seckill.console.text.Messages.tr;

import io.seckill.console.form.Form;
import io.seckill.console.session.Workspace;
import io.seckill.console.text.Messages;
import io.seckill.console.ui.Tone;
import io.seckill.console.work.Loadable;
import io.seckill.model.client.ProvidersApi;
import io.seckill.model.provider.ConnectionTest;
import io.seckill.model.provider.ProviderName;
import io.seckill.model.provider.ProviderSettings;
import java.util.List;
import java.util.function.Function;
import javafx.beans.binding.Bindings;
import javafx.beans.value.ObservableValue;
import javafx.collections.FXCollections;
import javafx.collections.ObservableMap;

public final class ProvidersViewModel {
    /** How the latest test of a connection stands. */
    record Verdict(Tone tone, String text) {}

    private final Workspace workspace;
    private final Loadable<List<ProviderSettings>> providers;
    private final ObservableMap<ProviderName, Verdict> verdicts = FXCollections.observableHashMap();

    public ProvidersViewModel(Workspace workspace) {
        this.workspace = workspace;
        providers = new Loadable<>(workspace.connection());
    }

    void load() {
        providers.load(() -> api().list());
    }

    /** Saved keys are tested at once. */
    void enterKeys(ProviderSettings now) {
        Form form = workspace
                .form(tr("Keys for %s", Messages.label(now.name())))
                .describe(tr("Keys are stored encrypted and never shown again, so enter all of them each time."));
        Function<ProvidersApi, ProviderSettings> save = KeyForms.addTo(form, now);
        workspace.show(form.action(tr("Save and test"), () -> save.apply(api()), saved -> {
            load();
            test(saved.name());
        }));
    }

    void test(ProviderName name) {
        verdicts.put(name, new Verdict(Tone.NEUTRAL, tr("Testing the connection…")));
        workspace
                .connection()
                .run(
                        () -> api().test(name),
                        test -> verdicts.put(
                                name,
                                new Verdict(
                                        test.finding() == ConnectionTest.Finding.WORKS ? Tone.SUCCESS : Tone.DANGER,
                                        (Messages.label(test.finding()) + " " + test.detail()).strip())),
                        failure -> verdicts.put(name, new Verdict(Tone.DANGER, failure.message())));
    }

    void remove(ProviderName name) {
        workspace.confirm(
                tr("Stop using %s?", Messages.label(name)),
                tr("Its keys are deleted. Its payments cannot be refunded from here until you enter them again."),
                tr("Remove"),
                () -> api().remove(name),
                () -> {
                    verdicts.remove(name);
                    load();
                });
    }

    Loadable<List<ProviderSettings>> providers() {
        return providers;
    }

    /** Null until the connection is tested. */
    ObservableValue<Verdict> verdict(ProviderName name) {
        return Bindings.valueAt(verdicts, name);
    }

    private ProvidersApi api() {
        return workspace.client().providers();
    }
}
