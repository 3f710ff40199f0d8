package io.seckill.model.client;

import io.seckill.model.Page;
import io.seckill.model.StaffSignIn;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The admin API of one server. Calls block, and any thread may make them. A call that failed can simply be made again:
 * it goes under the same {@code Idempotency-Key}, so nothing is done twice.
 */
public final class AdminClient {
    private final Transport transport;

    private AdminClient(URI server) {
        transport = new Transport(server);
    }

    public static AdminClient signIn(URI server, String username, String password) {
        return signIn(server, new StaffSignIn(username, password));
    }

    public static AdminClient signIn(URI server, StaffSignIn credentials) {
        AdminClient client = new AdminClient(server);
        client.transport.open("/sessions", credentials);
        return client;
    }

    /** Uses an API key or an access token as it is. */
    public static AdminClient withToken(URI server, String token) {
        AdminClient client = new AdminClient(server);
        client.transport.use(token, null);
        return client;
    }

    /** Follows the cursors of a list to its end. */
    public static <T> List<T> all(Function<@Nullable String, Page<T>> list) {
        List<T> items = new ArrayList<>();
        String cursor = null;
        do {
            Page<T> page = list.apply(cursor);
            items.addAll(page.items());
            cursor = page.next();
        } while (cursor != null);
        return items;
    }

    public URI server() {
        return transport.server();
    }

    /** A token with its whole lifetime ahead, to hand to another process. */
    public String accessToken() {
        return transport.freshToken();
    }

    public void signOut() {
        transport.send("DELETE", "/sessions/current", null);
        transport.use(null, null);
    }

    public ProductsApi products() {
        return new ProductsApi(transport);
    }

    public SalesApi sales() {
        return new SalesApi(transport);
    }

    public RehearsalsApi rehearsals() {
        return new RehearsalsApi(transport);
    }

    public OrdersApi orders() {
        return new OrdersApi(transport);
    }

    public PaymentsApi payments() {
        return new PaymentsApi(transport);
    }

    public ProvidersApi providers() {
        return new ProvidersApi(transport);
    }

    public NoticesApi notices() {
        return new NoticesApi(transport);
    }

    public DeliveryApi delivery() {
        return new DeliveryApi(transport);
    }

    public CustomersApi customers() {
        return new CustomersApi(transport);
    }

    public SignInApi signIns() {
        return new SignInApi(transport);
    }

    public WebhooksApi webhooks() {
        return new WebhooksApi(transport);
    }

    public StaffApi staff() {
        return new StaffApi(transport);
    }

    public DefenceApi defence() {
        return new DefenceApi(transport);
    }

    public ShopApi shop() {
        return new ShopApi(transport);
    }

    public BackupsApi backups() {
        return new BackupsApi(transport);
    }

    public LiveApi live() {
        return new LiveApi(transport);
    }
}
