package io.seckill.console.staff;

import static io.seckill.console.text.Messages.tr;
import static java.util.Objects.requireNonNullElse;

import io.seckill.console.form.Entry;
import io.seckill.console.form.Field;
import io.seckill.console.form.Form;
import io.seckill.console.session.LoginFields;
import io.seckill.console.session.Workspace;
import io.seckill.console.work.Loadable;
import io.seckill.model.account.CodeSettings;
import io.seckill.model.account.OidcSetup;
import io.seckill.model.account.OidcStatus;
import io.seckill.model.account.SignInOptions;
import io.seckill.model.client.SignInApi;
import io.seckill.model.staff.BothFactors;
import io.seckill.model.staff.SecondFactorStatus;
import java.util.List;
import java.util.function.Supplier;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.ReadOnlyObjectWrapper;
import org.jspecify.annotations.Nullable;

/** How shoppers sign in, and the authenticators of staff. */
public final class SignInViewModel {
    record Shoppers(SignInOptions options, CodeSettings codes, OidcStatus oidc) {}

    /** Someone who must still set up an authenticator can read nothing else. */
    record Overview(SecondFactorStatus factor, @Nullable Shoppers shoppers) {}

    private final Workspace workspace;
    private final Loadable<Overview> overview;
    private final ReadOnlyObjectWrapper<EnrolmentViewModel> enrolment = new ReadOnlyObjectWrapper<>();

    public SignInViewModel(Workspace workspace) {
        this.workspace = workspace;
        overview = new Loadable<>(workspace.connection());
    }

    void load() {
        overview.load(() -> {
            SecondFactorStatus factor = api().secondFactor();
            return new Overview(
                    factor,
                    factor.required() && !factor.enrolled()
                            ? null
                            : new Shoppers(
                                    workspace.client().staff().signInWays().options(), api().codes(), api().oidc()));
        });
    }

    void editCodes(CodeSettings now) {
        Form form = workspace
                .form(tr("Codes for shoppers"))
                .describe(tr("Near a limit, a browser that the shop does not know must first solve a small puzzle."));
        Field<List<String>> countries = form.entry(
                        "smsCountries",
                        tr("Countries that get SMS"),
                        String.join(", ", now.smsCountries()),
                        typed -> List.of(typed.split("[\\s,，、]+")))
                .optional(tr("Only the shop's own"))
                .hint(tr("Two-letter codes, such as CN, SG"));
        Field<Integer> byMail = perHour(form, "mailCodesPerHour", tr("Codes by mail an hour"), now.mailCodesPerHour());
        Field<Integer> bySms = perHour(form, "smsCodesPerHour", tr("Codes by SMS an hour"), now.smsCodesPerHour());
        workspace.show(form.step(
                tr("Save"),
                () -> api().setCodes(new CodeSettings(countries.valueOr(List.of()), byMail.value(), bySms.value())),
                this::load));
    }

    private static Field<Integer> perHour(Form form, String id, String label, int now) {
        return form.whole(id, label, now, CodeSettings.MIN_PER_HOUR, CodeSettings.MAX_PER_HOUR)
                .narrow();
    }

    void editOidc(OidcStatus status) {
        OidcSetup now = requireNonNullElse(status.provider(), new OidcSetup("", "", "", null));
        Form form = workspace
                .form("OpenID Connect")
                .describe(tr(
                        "Register the shop with your provider as a web application whose redirect URI is %s",
                        status.redirectUri()));
        Field<String> name = form.text("name", tr("Name on the sign-in button"), now.name(), 60);
        Field<String> issuer =
                form.text("issuer", tr("Issuer"), now.issuer(), 255).hint(tr("Such as https://accounts.example.com"));
        Field<String> clientId = form.text("clientId", tr("Client ID"), now.clientId(), 255);
        Field<String> secret = form.text("clientSecret", tr("Client secret"), "", 1024)
                .look(Entry.Look.SECRET)
                .optional(status.provider() == null ? tr("None") : tr("Unchanged"));
        workspace.show(form.step(
                tr("Save"),
                () -> api().setOidc(
                                new OidcSetup(name.value(), issuer.value(), clientId.value(), secret.valueOrNull())),
                this::load));
    }

    void removeOidc() {
        workspace.confirm(
                tr("Stop offering OpenID Connect?"),
                tr("Its shoppers cannot sign in again until the same issuer is back. Their orders stay."),
                tr("Remove"),
                () -> api().removeOidc(),
                this::load);
    }

    void enrol() {
        enrolment.set(new EnrolmentViewModel(workspace.connection(), api(), null, this::endEnrolment));
    }

    void endEnrolment() {
        enrolment.set(null);
        load();
    }

    void replaceRecoveryCodes() {
        Form form = workspace.form(tr("New recovery codes")).describe(tr("The ones that you have stop working."));
        Supplier<BothFactors> proof = bothFactors(form);
        workspace.show(form.action(tr("Replace"), () -> api().replaceRecoveryCodes(proof.get()), recovery -> {
            load();
            workspace
                    .dialogs()
                    .reveal(tr("Recovery codes"), EnrolmentView.keepAdvice(), String.join("\n", recovery.codes()));
        }));
    }

    void removeAuthenticator() {
        Form form =
                workspace.form(tr("Remove your authenticator?")).describe(tr("Your password alone then signs you in."));
        Supplier<BothFactors> proof = bothFactors(form);
        workspace.show(form.step(tr("Remove"), () -> api().removeOwnSecondFactor(proof.get()), this::load));
    }

    private static Supplier<BothFactors> bothFactors(Form form) {
        Field<String> password = form.password("password", tr("Your password"));
        Field<String> code = LoginFields.codeField(form);
        return () -> new BothFactors(password.value(), code.value());
    }

    void require(boolean required) {
        workspace.confirm(
                required ? tr("Require an authenticator of all staff?") : tr("Stop requiring an authenticator?"),
                required
                        ? tr("From now on, whoever has none can do nothing but set one up. API keys go on working.")
                        : tr("Whoever has one keeps it."),
                tr("Save"),
                () -> api().requireSecondFactor(required),
                this::load);
    }

    private SignInApi api() {
        return workspace.client().signIns();
    }

    boolean isOwner() {
        return workspace.isOwner();
    }

    Loadable<Overview> overview() {
        return overview;
    }

    /** Null unless an authenticator is being set up. */
    ReadOnlyObjectProperty<EnrolmentViewModel> enrolment() {
        return enrolment.getReadOnlyProperty();
    }
}
