package io.seckill.console.staff;

import static io.seckill.console.text.Messages.tr;

import io.seckill.console.text.Formats;
import io.seckill.console.ui.Layouts;
import io.seckill.console.ui.Placeholder;
import io.seckill.console.ui.PlainScreen;
import io.seckill.console.ui.Screen;
import io.seckill.console.ui.Ui;
import io.seckill.model.account.CodeSettings;
import io.seckill.model.account.OidcSetup;
import io.seckill.model.account.OidcStatus;
import io.seckill.model.account.SignInOptions;
import io.seckill.model.staff.SecondFactorStatus;
import java.util.List;
import javafx.scene.Node;
import javafx.scene.control.TextField;
import javafx.scene.layout.HBox;
import org.kordamp.ikonli.feather.Feather;

public final class SignInView {
    private SignInView() {}

    public static Screen of(SignInViewModel model) {
        return new PlainScreen(Placeholder.until(model.overview(), model::load, now -> cards(model, now)), model::load);
    }

    private static List<Node> cards(SignInViewModel model, SignInViewModel.Overview now) {
        Node staff = staff(model, now.factor());
        return now.shoppers()
                        instanceof SignInViewModel.Shoppers(SignInOptions options, CodeSettings codes, OidcStatus oidc)
                ? List.of(staff, codes(model, options, codes), oidc(model, oidc))
                : List.of(staff);
    }

    private static Node staff(SignInViewModel model, SecondFactorStatus factor) {
        HBox changes = Layouts.row(
                Ui.shownIf(
                        !factor.enrolled(),
                        Ui.button(
                                "set-up-authenticator",
                                tr("Set up an authenticator"),
                                Feather.SMARTPHONE,
                                model::enrol)),
                Ui.shownIf(
                        factor.enrolled(),
                        Ui.button(
                                "new-recovery-codes",
                                tr("New recovery codes"),
                                Feather.REFRESH_CW,
                                model::replaceRecoveryCodes)),
                Ui.shownIf(
                        factor.enrolled(),
                        Ui.button("remove-authenticator", tr("Remove yours"), null, model::removeAuthenticator)),
                Ui.shownIf(
                        factor.enrolled() && model.isOwner(),
                        Ui.button(
                                "require-authenticator",
                                factor.required() ? tr("Stop requiring") : tr("Require of all staff"),
                                Feather.SHIELD,
                                () -> model.require(!factor.required()))));
        return Layouts.card(
                Layouts.heading(
                        tr("Authenticators of staff"),
                        Ui.shownWhen(model.enrolment().isNull(), changes),
                        Ui.shownWhen(
                                model.enrolment()
                                        .flatMap(enrolment ->
                                                enrolment.recovery().isNull())
                                        .orElse(false),
                                Ui.button("cancel-enrolment", tr("Cancel"), null, model::endEnrolment))),
                Layouts.rebuilt(0, model.enrolment(), enrolment -> List.of(EnrolmentView.of(enrolment))),
                Ui.shownWhen(
                        model.enrolment().isNull(),
                        Layouts.facts(
                                Layouts.fact(
                                        tr("Yours"),
                                        factor.enrolled()
                                                ? tr("On, with %s recovery codes left", factor.recoveryCodesLeft())
                                                : tr("Not set up")),
                                Layouts.fact(
                                        tr("For all staff"), factor.required() ? tr("Required") : tr("Optional")))));
    }

    private static Node codes(SignInViewModel model, SignInOptions options, CodeSettings codes) {
        return Layouts.card(
                Layouts.heading(
                        tr("Codes for shoppers"),
                        Ui.shownIf(
                                model.isOwner(),
                                Ui.button("edit-codes", tr("Edit"), Feather.EDIT_2, () -> model.editCodes(codes)))),
                Layouts.facts(
                        Layouts.fact(
                                tr("By mail"),
                                options.emailCodes()
                                        ? tr("Up to %s an hour", Formats.count(codes.mailCodesPerHour()))
                                        : tr("Off until a mail server is set up")),
                        Layouts.fact(
                                tr("By SMS"),
                                options.smsCountries().isEmpty()
                                        ? tr("Off until there is an SMS gateway and a country")
                                        : tr(
                                                "Up to %s an hour, to %s",
                                                Formats.count(codes.smsCodesPerHour()),
                                                String.join(", ", options.smsCountries())))));
    }

    private static Node oidc(SignInViewModel model, OidcStatus status) {
        OidcSetup provider = status.provider();
        HBox changes = Layouts.row(
                Ui.shownIf(provider != null, Ui.button("remove-oidc", tr("Remove"), null, model::removeOidc)),
                Ui.button("edit-oidc", tr("Edit"), Feather.EDIT_2, () -> model.editOidc(status)));
        TextField redirect =
                EnrolmentView.readOnly("redirect-uri", tr("Redirect URI"), new TextField(status.redirectUri()));
        return Layouts.card(
                Layouts.heading("OpenID Connect", Ui.shownIf(model.isOwner(), changes)),
                Layouts.facts(
                        Layouts.fact(
                                tr("Provider"),
                                provider == null ? tr("None") : provider.name() + "  ·  " + provider.issuer()),
                        Layouts.fact(tr("Redirect URI"), Layouts.width(520, redirect))));
    }
}
