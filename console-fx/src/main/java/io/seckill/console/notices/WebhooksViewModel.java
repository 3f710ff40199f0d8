package io.seckill.console.notices;

import static io.seckill.console.text.Messages.tr;
import static java.util.Objects.requireNonNull;

import io.seckill.console.form.Field;
import io.seckill.console.form.Form;
import io.seckill.console.form.Invalid;
import io.seckill.console.form.Parsers;
import io.seckill.console.session.Secrets;
import io.seckill.console.session.Workspace;
import io.seckill.console.text.Messages;
import io.seckill.console.work.Loadable;
import io.seckill.console.work.Pager;
import io.seckill.console.work.Runner;
import io.seckill.model.Json;
import io.seckill.model.Page;
import io.seckill.model.client.WebhooksApi;
import io.seckill.model.webhook.DeliveryState;
import io.seckill.model.webhook.NewWebhook;
import io.seckill.model.webhook.Webhook;
import io.seckill.model.webhook.WebhookDelivery;
import io.seckill.model.webhook.WebhookEvent;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;

public final class WebhooksViewModel {
    private final Workspace workspace;
    private final Loadable<List<Webhook>> endpoints;
    private final Pager<WebhookDelivery> deliveries;
    private final StringProperty chosenId = new SimpleStringProperty("");
    private final ObjectProperty<Optional<DeliveryState>> state = new SimpleObjectProperty<>(Optional.empty());

    public WebhooksViewModel(Workspace workspace) {
        this.workspace = workspace;
        endpoints = new Loadable<>(workspace.connection());
        deliveries = new Pager<>(workspace.connection());
        chosenId.subscribe((before, after) -> listDeliveries());
        state.subscribe((before, after) -> listDeliveries());
    }

    void load() {
        endpoints.load(() -> api().list());
        deliveries.refresh();
    }

    void poll() {
        endpoints.poll(() -> api().list());
        deliveries.poll();
    }

    private void listDeliveries() {
        String id = chosenId.get();
        DeliveryState wanted = state.get().orElse(null);
        deliveries.search(cursor -> id.isEmpty() ? new Page<>(List.of(), null) : api().deliveries(id, wanted, cursor));
    }

    void create() {
        edit(new Webhook("", "", List.of(), true, false, false, null, null));
    }

    void edit(Webhook old) {
        Form form = workspace.form(old.id().isEmpty() ? tr("New webhook") : tr("Edit webhook"));
        Field<String> url = form.entry(
                "url",
                tr("Address to call"),
                old.url(),
                typed -> Parsers.webAddress(typed).toString());
        Field<Boolean> enabled = form.toggle("enabled", tr("Switched on"), old.enabled())
                .hint(
                        old.gone()
                                ? tr("Its receiver answered 410. Switch it on to send the events that were kept.")
                                : tr("A webhook that you switch off collects no new events."));
        Map<WebhookEvent, Field<Boolean>> events = new EnumMap<>(WebhookEvent.class);
        for (WebhookEvent event : WebhookEvent.values()) {
            events.put(
                    event,
                    form.toggle(
                                    Json.name(event),
                                    Messages.label(event),
                                    (old.events().isEmpty() ? WebhookEvent.USUAL : old.events()).contains(event))
                            .narrow());
        }
        form.require(() -> {
            if (events.values().stream().noneMatch(wanted -> wanted.valueOr(false))) {
                throw new Invalid(tr("Choose at least one event."));
            }
        });
        Runner.Job<Webhook> save = () -> {
            List<WebhookEvent> chosen = events.keySet().stream()
                    .filter(event -> requireNonNull(events.get(event)).value())
                    .toList();
            NewWebhook next = new NewWebhook(
                    url.value(), WebhookEvent.USUAL.equals(Set.copyOf(chosen)) ? List.of() : chosen, enabled.value());
            return old.id().isEmpty() ? api().create(next) : api().edit(old.id(), next);
        };
        workspace.show(form.action(tr("Save"), save, saved -> {
            load();
            if (old.id().isEmpty()) {
                secret(saved).show();
            }
        }));
    }

    void delete(Webhook webhook) {
        workspace.confirm(
                tr("Delete this webhook?"),
                tr("%s gets no more messages, not even those that are waiting.", webhook.url()),
                tr("Delete"),
                () -> api().delete(webhook.id()),
                this::load);
    }

    Secrets secret(Webhook webhook) {
        return new Secrets(workspace, () -> api().secret(webhook.id()));
    }

    void inspect(WebhookDelivery delivery) {
        workspace.perform(
                () -> Json.MAPPER.valueToTree(api().message(delivery.id())).toPrettyString(),
                message -> workspace
                        .dialogs()
                        .reveal(
                                Messages.label(delivery.event()),
                                tr("The message, as it would be sent now."),
                                message));
    }

    void resend(WebhookDelivery delivery) {
        workspace.perform(() -> api().resend(delivery.id()), queued -> load());
    }

    void resendFailed(Webhook webhook) {
        workspace.perform(Runner.withoutResult(() -> api().resendFailed(webhook.id())), queued -> load());
    }

    void discardFailed(Webhook webhook) {
        workspace.confirm(
                tr("Discard the failed messages?"),
                tr("%s will never get them.", webhook.url()),
                tr("Discard"),
                () -> api().discardFailed(webhook.id()),
                this::load);
    }

    private WebhooksApi api() {
        return workspace.client().webhooks();
    }

    Workspace workspace() {
        return workspace;
    }

    Loadable<List<Webhook>> endpoints() {
        return endpoints;
    }

    Pager<WebhookDelivery> deliveries() {
        return deliveries;
    }

    StringProperty chosenId() {
        return chosenId;
    }

    ObjectProperty<Optional<DeliveryState>> state() {
        return state;
    }
}
