package io.seckill.model.notice;

import io.seckill.model.Doc;
import io.seckill.model.Limit;
import io.seckill.model.WhenAbsent;
import org.jspecify.annotations.Nullable;

public record MailServer(
        @Limit(min = 1, max = 253) String host,
        @Limit(min = 1, max = 65_535) @WhenAbsent("587") int port,
        @WhenAbsent("\"starttls\"") MailSecurity security,
        @Nullable String username,

        @Doc("Never shown. Left out, it stays as it is if the host, the port, the security and the user do")
        @Limit(min = 1, max = 1000)
        @Nullable
        String password,

        @Doc("The sender's address. The sender's name is the shop's")
        String from,

        @Doc("The most messages a second that the server takes, if it has a limit")
        @Limit(min = 1, max = 100_000)
        @Nullable
        Integer perSecond,

        @Doc("For each node") @Limit(min = 2, max = 200) @WhenAbsent("10")
        int connections) {
    public MailServer withPassword(@Nullable String other) {
        return new MailServer(host, port, security, username, other, from, perSecond, connections);
    }

    @Override
    public String toString() {
        return host + ":" + port;
    }
}
