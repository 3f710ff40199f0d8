package io.seckill.server.defence;

import static java.util.Objects.requireNonNull;

import io.netty.util.collection.LongObjectHashMap;
import io.seckill.model.Ids;
import io.seckill.server.platform.Clock;
import io.seckill.server.web.IpAddress;
import io.seckill.server.web.Network;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The bans as they were last loaded. A lookup costs one probe for each length of prefix in use, however many there are. */
final class BanIndex {

    record Entry(String target, boolean automatic, long expiresAtMillis) {}

    private final Clock clock;
    private final LongObjectHashMap<Entry> shoppers = new LongObjectHashMap<>();
    private final Map<Network, Entry> networks = new HashMap<>();
    private final int[] ipv4Prefixes;
    private final int[] ipv6Prefixes;

    BanIndex(Clock clock, List<Entry> entries) {
        this.clock = clock;
        for (Entry entry : entries) {
            long shopperId = Ids.SHOPPER.parse(entry.target);
            if (shopperId != Ids.NONE) {
                shoppers.put(shopperId, entry);
            } else {
                networks.put(requireNonNull(Network.parse(entry.target)), entry);
            }
        }
        ipv4Prefixes = prefixes(true);
        ipv6Prefixes = prefixes(false);
    }

    private int[] prefixes(boolean ipv4) {
        return networks.keySet().stream()
                .filter(network -> network.first().isIpv4() == ipv4)
                .mapToInt(Network::prefixBits)
                .distinct()
                .toArray();
    }

    int size() {
        return shoppers.size() + networks.size();
    }

    boolean bans(long shopperId, boolean countAutomatic) {
        return holds(shoppers.get(shopperId), countAutomatic);
    }

    boolean bans(IpAddress address, boolean countAutomatic) {
        for (int prefixBits : address.isIpv4() ? ipv4Prefixes : ipv6Prefixes) {
            if (holds(networks.get(Network.of(address, prefixBits)), countAutomatic)) {
                return true;
            }
        }
        return false;
    }

    private boolean holds(@Nullable Entry entry, boolean countAutomatic) {
        return entry != null && (countAutomatic || !entry.automatic) && entry.expiresAtMillis > clock.millis();
    }
}
