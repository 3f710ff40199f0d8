package io.seckill.console.settings;

import static io.seckill.console.text.Messages.tr;

import io.seckill.console.backup.BackupsView;
import io.seckill.console.backup.BackupsViewModel;
import io.seckill.console.notices.NoticesView;
import io.seckill.console.notices.NoticesViewModel;
import io.seckill.console.notices.WebhooksView;
import io.seckill.console.notices.WebhooksViewModel;
import io.seckill.console.providers.ProvidersView;
import io.seckill.console.providers.ProvidersViewModel;
import io.seckill.console.session.Workspace;
import io.seckill.console.shop.ShopView;
import io.seckill.console.shop.ShopViewModel;
import io.seckill.console.staff.SignInView;
import io.seckill.console.staff.SignInViewModel;
import io.seckill.console.staff.StaffView;
import io.seckill.console.staff.StaffViewModel;
import io.seckill.console.ui.Layouts;
import io.seckill.console.ui.Overlay;
import io.seckill.console.ui.Screen;
import io.seckill.console.ui.Tabs;
import io.seckill.console.zones.ZonesView;
import io.seckill.console.zones.ZonesViewModel;
import java.util.List;
import java.util.stream.Stream;

public final class SettingsView {
    enum Setting {
        SHOP,
        PAYMENTS,
        DELIVERY,
        NOTICES,
        WEBHOOKS,
        SIGN_IN,
        STAFF,
        API_KEYS,
        BACKUPS,
        CHANGE_LOG
    }

    private SettingsView() {}

    public static Screen of(Workspace workspace, Overlay overlay) {
        List<Setting> allowed = Stream.of(Setting.values())
                .filter(tab -> workspace.isOwner()
                        || (tab != Setting.PAYMENTS && tab != Setting.STAFF && tab != Setting.API_KEYS))
                .toList();
        return new Tabs<>(
                Layouts.header(tr("Settings"), tr("Your shop, its integrations, and who may do what")),
                allowed,
                tab -> switch (tab) {
                    case SHOP -> ShopView.of(new ShopViewModel(workspace));
                    case PAYMENTS -> ProvidersView.of(new ProvidersViewModel(workspace));
                    case DELIVERY -> ZonesView.of(new ZonesViewModel(workspace));
                    case NOTICES -> NoticesView.of(new NoticesViewModel(workspace));
                    case WEBHOOKS -> WebhooksView.of(new WebhooksViewModel(workspace));
                    case SIGN_IN -> SignInView.of(new SignInViewModel(workspace));
                    case STAFF -> StaffView.members(new StaffViewModel(workspace));
                    case API_KEYS -> StaffView.keys(new StaffViewModel(workspace));
                    case BACKUPS -> BackupsView.of(new BackupsViewModel(workspace));
                    case CHANGE_LOG -> ChangeLogView.of(new ChangeLogViewModel(workspace), overlay);
                });
    }
}
