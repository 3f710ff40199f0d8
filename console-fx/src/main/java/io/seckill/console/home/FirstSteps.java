package io.seckill.console.home;

import static io.seckill.console.text.Messages.tr;

import io.seckill.console.session.Destination;
import io.seckill.console.session.SaleGroup;
import io.seckill.console.ui.Tone;
import io.seckill.model.client.AdminClient;
import io.seckill.model.notice.NoticeSettings;
import io.seckill.model.payment.PaymentReadiness;
import io.seckill.model.product.Article;
import io.seckill.model.product.Product;
import io.seckill.model.sale.SaleState;
import io.seckill.model.webhook.Webhook;
import java.util.List;
import java.util.Optional;

/** What a new shop does before its first sale. A step that is done has the tone of success. */
final class FirstSteps {
    private FirstSteps() {}

    /** Blocks. */
    static List<Task> read(AdminClient client, List<SaleGroup> drops) {
        List<Article> articles = client.products().articles(null, false, null).items();
        Optional<Product> sample =
                articles.stream().findFirst().map(article -> article.current().getFirst());
        PaymentReadiness payments = client.payments()
                .readiness(
                        sample.map(Product::priceMinor).orElse(10_000L),
                        sample.map(Product::currency).orElse("USD"));
        return List.of(
                step(
                        "shop",
                        client.shop().place().timeZone() != null
                                && !client.shop().get().name().equals("Seckill"),
                        tr("Name your shop"),
                        tr("Its name, its time zone and its web address."),
                        Destination.SETTINGS,
                        "shop"),
                step(
                        "goods",
                        !articles.isEmpty(),
                        tr("Bring in your products"),
                        tr("From a spreadsheet, from Shopify or WooCommerce, or by hand."),
                        Destination.PRODUCTS,
                        ""),
                step(
                        "photos",
                        articles.stream().anyMatch(article -> article.pictureUrl() != null),
                        tr("Add photos"),
                        tr("A whole folder at once, straight from your phone."),
                        Destination.PRODUCTS,
                        ""),
                step(
                        "payments",
                        !payments.methods().isEmpty() && !payments.test(),
                        tr("Choose how you are paid"),
                        payments.test()
                                ? tr("For now, payments are only tests and no money moves.")
                                : tr("Stripe, Alipay, WeChat Pay or a checkout of your own."),
                        Destination.SETTINGS,
                        "payments"),
                step(
                        "notices",
                        winnersAreTold(client),
                        tr("Choose how winners are told"),
                        tr("By mail or SMS, so that they pay in time."),
                        Destination.SETTINGS,
                        "notices"),
                step(
                        "sale",
                        drops.stream()
                                .anyMatch(drop -> drop.lead().state() != SaleState.DRAFT
                                        && !drop.lead().demo()),
                        tr("Schedule your first sale"),
                        tr("Pick a product, a price and a time. Preflight then checks it."),
                        Destination.SCHEDULE,
                        ""));
    }

    private static boolean winnersAreTold(AdminClient client) {
        NoticeSettings notices = client.notices().settings();
        return notices.mail() != null
                || notices.sms() != null
                || client.webhooks().list().stream().anyMatch(Webhook::enabled);
    }

    private static Task step(
            String id, boolean done, String title, String detail, Destination destination, String place) {
        return new Task(
                "step-" + id,
                done ? Tone.SUCCESS : Tone.ACCENT,
                title,
                detail,
                done ? tr("verb|Change") : tr("verb|Start"),
                destination,
                place);
    }
}
