package io.seckill.server.channel;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.netty.util.NetUtil;
import io.seckill.server.platform.SettingsException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The guard as a pure function of an address's bytes: nothing here resolves a name or opens a socket. */
class TargetsTest {
    private static boolean permits(String allowList, String address) {
        return new Targets(allowList).permits(NetUtil.createByteArrayFromIpAddressString(address));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "0.0.0.0",
                "10.1.2.3",
                "100.64.0.1",
                "127.0.0.1",
                "127.255.0.9",
                "169.254.7.7",
                "172.16.0.1",
                "172.31.255.255",
                "192.168.1.1",
                "198.18.0.1",
                "224.0.0.1",
                "255.255.255.255",
                "::",
                "::1",
                "fe80::1",
                "fd00::1",
                "fec0::1",
                "ff02::1",
                "::ffff:10.0.0.1",
                "::10.0.0.1",
                "64:ff9b::a00:1",
                "2002:a00:1::",
                "2001::1"
            })
    void anAddressThatIsNotPublicIsRefused(String address) {
        assertThat(permits("", address)).isFalse();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "11.0.0.1",
                "172.15.255.255",
                "172.32.0.0",
                "100.128.0.1",
                "223.255.255.255",
                "2600::1",
                "::ffff:11.0.0.1",
                "64:ff9b::b00:1"
            })
    void aPublicAddressIsAllowed(String address) {
        assertThat(permits("", address)).isTrue();
    }

    @Test
    void theOperatorAllowsJustWhatIsListed() {
        String list = "10.1.0.0/16, fd00::7";

        assertThat(List.of("10.1.2.3", "fd00::7")).allMatch(address -> permits(list, address));
        assertThat(List.of("10.2.0.1", "fd00::8", "127.0.0.1")).noneMatch(address -> permits(list, address));
        assertThatThrownBy(() -> new Targets("intranet"))
                .isInstanceOf(SettingsException.class)
                .hasMessageContaining("SECKILL_WEBHOOK_ALLOW");
    }
}
