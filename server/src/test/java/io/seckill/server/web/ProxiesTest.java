package io.seckill.server.web;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.vertx.core.MultiMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ProxiesTest {
    private final Proxies proxies = new Proxies("10.0.0.0/8, 192.0.2.1 2001:db8:aaaa::/48");

    /** A semicolon starts another header line. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            10.0.0.1         | 203.0.113.7                         | 203.0.113.7
            10.0.0.1         | 198.51.100.1, 203.0.113.7           | 203.0.113.7
            10.0.0.1         | 198.51.100.1,203.0.113.7, 192.0.2.1 | 203.0.113.7
            10.0.0.1         | 198.51.100.1;203.0.113.7;10.9.9.9   | 203.0.113.7
            10.0.0.1         | 203.0.113.7:4711                    | 203.0.113.7
            10.0.0.1         | ::ffff:203.0.113.7                  | 203.0.113.7
            10.0.0.1         | [2001:DB8::7]:4711                  | 2001:db8::7
            10.0.0.1         | 10.1.1.1, 10.2.2.2                  | 10.1.1.1
            10.0.0.1         | 203.0.113.7, unknown                | 100::
            10.0.0.1         | localhost, 10.2.2.2                 | 100::
            10.0.0.1         | 203.0.113.7,                        | 100::
            10.0.0.1         | ''                                  | 10.0.0.1
            10.0.0.1         | 999.1.1.1                           | 100::
            10.0.0.1         | 203.0.113.7:http                    | 100::
            10.0.0.1         | 203.0.113.7 198.51.100.1            | 100::
            10.0.0.1         | [2001:db8::7                        | 100::
            10.0.0.1         | unknown, 203.0.113.7                | 203.0.113.7
            10.0.0.1         | ::ffff:203.0.113.9:50412            | 203.0.113.9
            10.0.0.1         | ::FFFF:203.0.113.9:80               | 203.0.113.9
            10.0.0.1         | 0:0:0:0:0:ffff:203.0.113.9:50412    | 203.0.113.9
            10.0.0.1         | [::ffff:203.0.113.9]:50412          | 203.0.113.9
            10.0.0.1         | ::ffff:cb00:7109:50412              | 203.0.113.9
            10.0.0.1         | /203.0.113.9:50412                  | 203.0.113.9
            10.0.0.1         | for=203.0.113.9                     | 203.0.113.9
            10.0.0.1         | 203.0.113.9, ::ffff:10.2.2.2:50412  | 203.0.113.9
            10.0.0.1         | [2001:db8::7]                       | 2001:db8::7
            10.0.0.1         | For="[2001:db8::7]:4711"            | 2001:db8::7
            10.0.0.1         | 2001:db8::7:50412                   | 2001:db8::7
            10.0.0.1         | 2001:db8:0:0:0:0:0:7:443            | 2001:db8::7
            10.0.0.1         | [fe80::7%eth0]:4711                 | fe80::7
            2001:db8:aaaa::1 | 203.0.113.7                         | 203.0.113.7
            192.0.2.2        | 203.0.113.7                         | 192.0.2.2
            127.0.0.1        | 203.0.113.7                         | 127.0.0.1
            """)
    void theClientIsTheFirstUntrustedHopFromTheRight(String peer, String header, String client) {
        MultiMap headers = MultiMap.caseInsensitiveMultiMap();
        for (String line : header.split(";", -1)) {
            headers.add("X-Forwarded-For", line);
        }
        assertThat(proxies.client(IpAddress.parse(peer), headers)).hasToString(client);
    }

    @ParameterizedTest
    @CsvSource({
        "203.0.113.7, 203.0.113.7, false",
        "2001:db8:1:2:3:4:5:6, 2001:db8:1:2::/64, false",
        "172.32.0.1, 172.32.0.1, false",
        "172.31.0.1, 172.31.0.1, true",
        "127.8.8.8, 127.8.8.8, true",
        "100.100.0.1, 100.100.0.1, true",
        "::1, ::/64, true",
        "fd00::1, fd00::/64, true",
        "fe80::1%eth0, fe80::/64, true"
    })
    void anAddressHasAGroupAndMayBePrivate(String text, String group, boolean isPrivate) {
        IpAddress address = IpAddress.parse(text);
        assertThat(address.group()).hasToString(group).isEqualTo(Network.parse(group));
        assertThat(address.isPrivate()).isEqualTo(isPrivate);
    }

    @ParameterizedTest
    @CsvSource({
        "203.0.113.77/24, 203.0.113.255, true",
        "203.0.113.0/24, 203.0.112.255, false",
        "0.0.0.0/0, 203.0.113.1, true",
        "0.0.0.0/0, 2001:db8::1, false",
        "::/0, 203.0.113.1, false",
        "2001:db8::/33, 2001:db8:7fff::1, true",
        "2001:db8::/33, 2001:db8:8000::1, false",
        "2001:db8::/127, 2001:db8::2, false"
    })
    void aNetworkHoldsAddressesOfItsOwnFamily(String network, String address, boolean inside) {
        assertThat(Network.parse(network).contains(IpAddress.parse(address))).isEqualTo(inside);
    }

    @Test
    void aWrongEntryInTheListStopsTheStart() {
        for (String entry : new String[] {"proxy.example", "10.0.0.0/33", "10.0.0.0/", "10.0.0", "::/129"}) {
            assertThatThrownBy(() -> new Proxies(entry)).hasMessageContainingAll("SECKILL_TRUSTED_PROXIES", entry);
        }
    }
}
