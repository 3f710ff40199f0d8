package io.seckill.console.shop;

import static io.seckill.console.text.Messages.tr;
import static java.util.Objects.requireNonNullElse;

import atlantafx.base.theme.Styles;
import io.seckill.console.session.Workspace;
import io.seckill.console.ui.Layouts;
import io.seckill.console.ui.Placeholder;
import io.seckill.console.ui.PlainScreen;
import io.seckill.console.ui.Screen;
import io.seckill.console.ui.Thumbnail;
import io.seckill.console.ui.Ui;
import io.seckill.model.Json;
import io.seckill.model.payment.CheckoutSettings;
import io.seckill.model.shop.Shop;
import io.seckill.model.shop.ShopPage;
import io.seckill.model.shop.ShopPageName;
import io.seckill.model.shop.ShopPlace;
import java.net.URI;
import java.util.Arrays;
import java.util.List;
import javafx.scene.Node;
import javafx.scene.layout.HBox;
import javafx.scene.paint.Color;
import javafx.scene.shape.Circle;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;

public final class ShopView {
    private ShopView() {}

    public static Screen of(ShopViewModel model) {
        return new PlainScreen(
                Placeholder.until(
                        model.storefront(),
                        model::load,
                        now -> List.of(
                                shop(model, now.shop()),
                                pages(model, now.pages()),
                                place(model, now.place()),
                                checkout(model, now.checkout()))),
                model::load);
    }

    private static Node shop(ShopViewModel model, Shop shop) {
        Workspace workspace = model.workspace();
        URI server = workspace.client().server();
        HBox changes = Layouts.row(
                Ui.button("edit-look", tr("Name and colour"), Feather.EDIT_2, () -> model.editLook(shop)),
                Ui.button("choose-logo", tr("Choose a logo"), Feather.IMAGE, model::chooseLogo),
                Ui.shownIf(
                        shop.logoUrl() != null,
                        Ui.button("remove-logo", tr("Remove the logo"), null, model::removeLogo)));
        HBox line = Layouts.row(
                Thumbnail.of(56, server, shop.logoUrl()),
                Layouts.column(2, Ui.label(shop.name(), "hero-title"), Ui.label(server.toString(), Styles.TEXT_MUTED)),
                swatch(shop.colour()),
                Layouts.spacer(),
                Ui.shownIf(workspace.isOwner(), changes));
        line.setSpacing(14);
        return Layouts.card(
                Layouts.heading(
                        tr("Storefront"),
                        Ui.button(
                                "open-shop",
                                tr("Shop page"),
                                Feather.EXTERNAL_LINK,
                                () -> workspace.desktop().browse(server),
                                Styles.FLAT)),
                line);
    }

    private static Node swatch(@Nullable String colour) {
        return Ui.shownIf(colour != null, new Circle(10, Color.web(requireNonNullElse(colour, "transparent"))));
    }

    private static Node pages(ShopViewModel model, List<ShopPage> published) {
        return Layouts.card(
                Layouts.heading(tr("Your own pages")),
                Ui.note(
                        tr(
                                "Linked at the foot of the storefront. Every version is kept, and each order shows which terms it accepted.")),
                Layouts.facts(Arrays.stream(ShopPageName.values())
                        .map(name -> page(
                                model,
                                name,
                                published.stream()
                                        .filter(page -> page.name() == name)
                                        .findFirst()
                                        .orElse(null)))
                        .toArray(Node[]::new)));
    }

    private static Node page(ShopViewModel model, ShopPageName name, @Nullable ShopPage page) {
        Workspace workspace = model.workspace();
        String id = Json.name(name);
        URI address = workspace.client().server().resolve("/page.html?name=" + id);
        return Layouts.fact(
                ShopViewModel.nameOf(name),
                Layouts.row(
                        Ui.label(page == null ? tr("Not written") : tr("Version %s", page.version())),
                        Ui.shownIf(
                                page != null,
                                Ui.button(
                                        "open-" + id,
                                        tr("View"),
                                        Feather.EXTERNAL_LINK,
                                        () -> workspace.desktop().browse(address),
                                        Styles.FLAT,
                                        Styles.SMALL)),
                        Ui.shownIf(
                                workspace.mayRun(),
                                Ui.button(
                                        "edit-" + id,
                                        tr("Edit"),
                                        Feather.EDIT_2,
                                        () -> model.editPage(name, page),
                                        Styles.FLAT,
                                        Styles.SMALL))));
    }

    private static Node place(ShopViewModel model, ShopPlace place) {
        return Layouts.card(
                Layouts.heading(
                        tr("Address and country"),
                        Ui.shownIf(
                                model.workspace().isOwner(),
                                Ui.button("edit-place", tr("Edit"), Feather.EDIT_2, () -> model.editPlace(place)))),
                Layouts.facts(
                        Layouts.fact(tr("Public address"), requireNonNullElse(place.publicUrl(), tr("Not stated"))),
                        Layouts.fact(
                                tr("Country of phone numbers"),
                                requireNonNullElse(place.phoneRegion(), tr("Not stated")))));
    }

    private static Node checkout(ShopViewModel model, CheckoutSettings checkout) {
        boolean set = checkout.url() != null;
        HBox changes = Layouts.row(
                Ui.shownIf(set, Ui.button("show-secret", tr("Signing secret"), Feather.EYE, model.secret()::show)),
                Ui.shownIf(
                        set,
                        Ui.button(
                                "replace-secret",
                                tr("Replace the secret"),
                                Feather.REFRESH_CW,
                                model.secret()::replace)),
                Ui.button("edit-checkout", tr("Edit"), Feather.EDIT_2, () -> model.editCheckout(checkout)));
        return Layouts.card(
                Layouts.heading(tr("Checkout"), Ui.shownIf(model.workspace().isOwner(), changes)),
                Ui.note(tr("Winners are sent to this page of yours to pay.")),
                Layouts.facts(
                        Layouts.fact(
                                tr("Checkout page"),
                                requireNonNullElse(
                                        checkout.url(),
                                        checkout.demo() ? tr("The demo's pretend checkout") : tr("None"))),
                        Layouts.fact(tr("Shoppers come back to"), checkout.publicUrl())));
    }
}
