package io.seckill.console.shop;

import static io.seckill.console.text.Messages.tr;
import static java.util.Objects.requireNonNullElse;

import io.seckill.console.form.Entry;
import io.seckill.console.form.Field;
import io.seckill.console.form.Form;
import io.seckill.console.form.Invalid;
import io.seckill.console.form.Parsers;
import io.seckill.console.products.PictureFiles;
import io.seckill.console.session.Secrets;
import io.seckill.console.session.Workspace;
import io.seckill.console.work.Loadable;
import io.seckill.model.client.OrdersApi;
import io.seckill.model.payment.CheckoutEdit;
import io.seckill.model.payment.CheckoutSettings;
import io.seckill.model.shop.Shop;
import io.seckill.model.shop.ShopEdit;
import io.seckill.model.shop.ShopPage;
import io.seckill.model.shop.ShopPageEdit;
import io.seckill.model.shop.ShopPageName;
import io.seckill.model.shop.ShopPlace;
import java.time.ZoneId;
import java.util.List;
import org.jspecify.annotations.Nullable;

public final class ShopViewModel {
    record Storefront(Shop shop, List<ShopPage> pages, ShopPlace place, CheckoutSettings checkout) {}

    private final Workspace workspace;
    private final Loadable<Storefront> storefront;

    public ShopViewModel(Workspace workspace) {
        this.workspace = workspace;
        storefront = new Loadable<>(workspace.connection());
    }

    void load() {
        storefront.load(() -> new Storefront(
                workspace.client().shop().get(),
                workspace.client().shop().pages(),
                workspace.client().shop().place(),
                orders().checkout()));
    }

    void editLook(Shop shop) {
        Form form = workspace.form(tr("Name and colour"));
        Field<String> name = form.text("name", tr("Name"), shop.name(), 60);
        Field<String> colour = form.entry("colour", tr("Colour"), shop.colour(), ShopViewModel::colour)
                .optional(tr("The storefront's own red"))
                .hint(tr("Such as #1a5fb4, for buttons, prices and links. Text is adjusted so that it stays readable"));
        workspace.show(form.step(
                tr("Save"),
                () -> workspace.client().shop().edit(new ShopEdit(name.value(), colour.valueOrNull())),
                this::load));
    }

    private static String colour(String typed) {
        if (!typed.matches("#?\\p{XDigit}{6}")) {
            throw new Invalid(tr("Six digits and letters from a to f, such as #1a5fb4"));
        }
        return typed.startsWith("#") ? typed : "#" + typed;
    }

    void editPage(ShopPageName name, @Nullable ShopPage current) {
        Form form = workspace
                .form(nameOf(name))
                .describe(
                        tr(
                                "Begin a heading with # and an item of a list with -. With one text alone, every shopper sees that one. With none, the page is taken away."));
        Field<String> english = pageText(form, "english", tr("In English"), current == null ? null : current.english());
        Field<String> chinese = pageText(form, "chinese", tr("In Chinese"), current == null ? null : current.chinese());
        workspace.show(form.step(
                tr("Publish"),
                () -> workspace
                        .client()
                        .shop()
                        .publish(name, new ShopPageEdit(english.valueOrNull(), chinese.valueOrNull())),
                this::load));
    }

    private static Field<String> pageText(Form form, String id, String label, @Nullable String text) {
        return form.text(id, label, text, ShopPageEdit.MAX_LENGTH)
                .optional(tr("None"))
                .look(Entry.Look.PARAGRAPH);
    }

    static String nameOf(ShopPageName name) {
        return switch (name) {
            case TERMS -> tr("Terms of sale");
            case PRIVACY -> tr("Privacy");
            case RETURNS -> tr("Returns");
            case CONTACT -> tr("Contact");
        };
    }

    void editPlace(ShopPlace place) {
        Form form = workspace.form(tr("Address and country"));
        Field<String> url = form.entry(
                        "publicUrl",
                        tr("Public address"),
                        place.publicUrl(),
                        typed -> Parsers.webAddress(typed).toString())
                .optional(requireNonNullElse(place.publicUrl(), tr("Not stated")))
                .hint(tr("Where shoppers reach the shop, and come back to from the checkout"));
        Field<String> region = form.text("phoneRegion", tr("Country of phone numbers"), place.phoneRegion(), 2)
                .optional(requireNonNullElse(place.phoneRegion(), tr("Not stated")))
                .hint(
                        tr(
                                "Such as CN or DE. A number typed without + is read in it, so a change leads such numbers to other accounts"));
        Field<String> zone = form.text(
                        "timeZone",
                        tr("Time zone"),
                        requireNonNullElse(
                                place.timeZone(), ZoneId.systemDefault().getId()),
                        60)
                .hint(tr("Such as Europe/Berlin. Accounts count days in it, and mail gives times in it"));
        workspace.show(form.step(
                tr("Save"),
                () -> workspace
                        .client()
                        .shop()
                        .editPlace(new ShopPlace(region.valueOrNull(), url.valueOrNull(), zone.value())),
                this::load));
    }

    void chooseLogo() {
        PictureFiles.choose(workspace.desktop())
                .ifPresent(file -> workspace.perform(
                        () -> workspace.client().shop().setLogo(PictureFiles.read(file)), shop -> load()));
    }

    void removeLogo() {
        workspace.perform(() -> workspace.client().shop().removeLogo(), shop -> load());
    }

    void editCheckout(CheckoutSettings checkout) {
        Form form = workspace.form(tr("Checkout")).describe(tr("Winners are sent to this page of yours to pay."));
        Field<String> url = form.entry(
                        "url",
                        tr("Checkout page"),
                        checkout.url(),
                        typed -> Parsers.webAddress(typed).toString())
                .optional(tr("None"));
        workspace.show(
                form.step(tr("Save"), () -> orders().setCheckout(new CheckoutEdit(url.valueOrNull())), this::load));
    }

    Secrets secret() {
        return new Secrets(workspace, () -> workspace.client().webhooks().checkoutSecret());
    }

    private OrdersApi orders() {
        return workspace.client().orders();
    }

    Workspace workspace() {
        return workspace;
    }

    Loadable<Storefront> storefront() {
        return storefront;
    }
}
