package io.seckill.console.notices;

import static org.assertj.core.api.Assertions.assertThat;

import io.seckill.console.fixture.Desk;
import io.seckill.console.form.Form;
import io.seckill.model.account.Language;
import io.seckill.model.client.NoticesApi;
import io.seckill.model.notice.Channel;
import io.seckill.model.notice.MailSecurity;
import io.seckill.model.notice.MailServer;
import io.seckill.model.notice.NoticeKind;
import io.seckill.server.fixture.TestNode;
import io.seckill.standin.mail.MailStandIn;
import io.vertx.core.Vertx;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class NoticesViewModelTest {
    @AutoClose
    private final Desk desk = new Desk();

    private final NoticesViewModel model = new NoticesViewModel(desk.workspace());

    @Test
    void aMailServerIsExplainedSavedAndTested() {
        Vertx vertx = TestNode.shared().parts().vertx();
        try (MailStandIn server = new MailStandIn(vertx)) {
            model.editMail(
                    new MailServer("127.0.0.1", server.port(), MailSecurity.NONE, null, null, "nobody", null, 10));
            Form form = desk.form();
            desk.attempt(form);
            desk.until(() -> Desk.field(form, "from").error().get().contains("email address"));
            Desk.type(form, "from", " Shop@Example.com");
            desk.send(form);
            assertThat(model.settings().get().orElseThrow().mail().from()).isEqualTo("shop@example.com");

            model.test(Channel.MAIL);
            Desk.type(desk.form(), "to", "owner@example.com");
            desk.send(desk.form());
            assertThat(server.taken()).isOne();
        } finally {
            desk.workspace().client().notices().remove(Channel.MAIL);
        }
    }

    @Test
    void everyNoticeHasAPreviewInBothLanguages() {
        model.preview();
        Form form = desk.form();
        desk.until(() -> form.description().get().startsWith("You won: Canvas shoes"));

        for (NoticeKind kind : NoticeKind.values()) {
            NoticesApi api = desk.workspace().client().notices();
            assertThat(api.preview(kind, Language.EN).text()).doesNotContainPattern("\\p{IsHan}|null");
            assertThat(api.preview(kind, Language.ZH).subject()).containsPattern("\\p{IsHan}");
        }
    }
}
