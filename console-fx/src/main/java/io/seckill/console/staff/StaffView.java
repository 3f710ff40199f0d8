package io.seckill.console.staff;

import static io.seckill.console.text.Messages.tr;

import atlantafx.base.theme.Styles;
import io.seckill.console.text.Formats;
import io.seckill.console.text.Messages;
import io.seckill.console.ui.Layouts;
import io.seckill.console.ui.Placeholder;
import io.seckill.console.ui.PlainScreen;
import io.seckill.console.ui.Screen;
import io.seckill.console.ui.Table;
import io.seckill.console.ui.Tone;
import io.seckill.console.ui.Ui;
import io.seckill.model.Role;
import io.seckill.model.staff.ApiKey;
import io.seckill.model.staff.StaffMember;
import java.time.Instant;
import java.util.function.Function;
import javafx.scene.layout.Region;
import org.kordamp.ikonli.feather.Feather;

public final class StaffView {
    private StaffView() {}

    public static Screen members(StaffViewModel model) {
        Table<StaffMember> table = holders(
                        new Table<>("members", tr("Staff"), StaffMember::id),
                        StaffMember::username,
                        StaffMember::role,
                        StaffMember::createdAt)
                .text(tr("Authenticator"), 120, member -> member.secondFactor() ? tr("On") : tr("None"))
                .onOpen(model::edit);
        return new PlainScreen(
                table.card(
                        model.members(),
                        new Region(),
                        Ui.label(
                                tr("Give each person an account of their own, so that the log can name them."),
                                Styles.TEXT_MUTED),
                        Layouts.spacer(),
                        table.action("edit", tr("Edit"), Feather.EDIT_2, any -> true, model::edit),
                        table.action(
                                "reset-authenticator",
                                tr("Reset authenticator"),
                                Feather.SMARTPHONE,
                                StaffMember::secondFactor,
                                model::removeSecondFactor),
                        table.action("remove", tr("Remove"), Feather.USER_MINUS, any -> true, model::remove),
                        Ui.button(
                                "new-member",
                                tr("New member"),
                                Feather.PLUS,
                                model::addMember,
                                Styles.ACCENT,
                                "creates")),
                model.members()::refresh);
    }

    public static Screen keys(StaffViewModel model) {
        Table<ApiKey> table =
                holders(new Table<>("keys", tr("API keys"), ApiKey::id), ApiKey::name, ApiKey::role, ApiKey::createdAt);
        return new PlainScreen(
                table.card(
                        model.keys(),
                        Placeholder.empty(
                                Feather.KEY, tr("No API keys"), tr("Create one for each program that needs it.")),
                        Ui.label(tr("A key lets a program use the admin API in a role."), Styles.TEXT_MUTED),
                        Layouts.spacer(),
                        table.action("revoke", tr("Revoke"), Feather.SLASH, any -> true, model::revoke),
                        Ui.button(
                                "new-key",
                                tr("New API key"),
                                Feather.PLUS,
                                model::createKey,
                                Styles.ACCENT,
                                "creates")),
                model.keys()::refresh);
    }

    private static <T> Table<T> holders(
            Table<T> table, Function<T, String> name, Function<T, Role> role, Function<T, Instant> since) {
        return table.text(tr("Name"), 260, name)
                .badge(tr("Role"), 120, role.andThen(Messages::label), role.andThen(StaffView::tone))
                .text(tr("May do"), Table.FLEXIBLE, role.andThen(StaffViewModel::powers))
                .text(tr("Since"), 190, since.andThen(Formats::dateTime));
    }

    private static Tone tone(Role role) {
        return switch (role) {
            case VIEWER -> Tone.NEUTRAL;
            case MERCHANT -> Tone.ACCENT;
            case OWNER -> Tone.SPECIAL;
        };
    }
}
