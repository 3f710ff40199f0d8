package io.seckill.console.shop;

import static org.assertj.core.api.Assertions.assertThat;

import io.seckill.console.fixture.Desk;
import io.seckill.model.client.ShopApi;
import io.seckill.model.shop.ShopPage;
import io.seckill.model.shop.ShopPageName;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class ShopViewModelTest {
    private final Desk desk = new Desk();
    private final ShopViewModel model = new ShopViewModel(desk.workspace());
    private final ShopApi shop = desk.workspace().client().shop();

    @AfterEach
    void leave() {
        desk.close();
    }

    @Test
    void aColourIsTakenWithOrWithoutItsSign() {
        model.editLook(shop.get());
        Desk.type(desk.form(), "colour", "blue");
        desk.attempt(desk.form());
        assertThat(Desk.field(desk.form(), "colour").error().get()).contains("#1a5fb4");
        Desk.type(desk.form(), "colour", "1A5FB4");
        desk.send(desk.form());
        assertThat(shop.get().colour()).isEqualTo("#1a5fb4");
    }

    @Test
    void aPageIsPublishedAndTakenAwayByEmptyingIt() {
        model.editPage(ShopPageName.RETURNS, null);
        Desk.type(desk.form(), "chinese", "# 退货\n十四天内可退。");
        desk.send(desk.form());
        assertThat(shop.pages()).extracting(ShopPage::chinese).containsExactly("# 退货\n十四天内可退。");

        model.editPage(ShopPageName.RETURNS, shop.pages().getFirst());
        Desk.type(desk.form(), "chinese", "");
        desk.send(desk.form());
        assertThat(shop.get().pages()).isEmpty();
    }
}
