package io.seckill.server.household;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.HashSet;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * What an order's household is known by, as hashes. Two orders are one household's if either seeks a mark that the other
 * bears.
 */
public record Marks(Set<Long> borne, Set<Long> sought) {

    public static final Marks NONE = new Marks(Set.of(), Set.of());

    /**
     * A postcode decides where both addresses have one, since a town has many names and a city many High Streets. The
     * town decides where either has none, so that leaving it out gains nothing.
     */
    public static Marks of(Place place) {
        long inTownWithArea = hash("town and area", place.country(), place.town(), place.dwelling());
        long inTownOnly = hash("town", place.country(), place.town(), place.dwelling());
        if (place.area().isEmpty()) {
            return new Marks(Set.of(inTownOnly), Set.of(inTownOnly, inTownWithArea));
        }
        long inArea = hash("area", place.country(), place.area(), place.dwelling());
        return new Marks(Set.of(inArea, inTownWithArea), Set.of(inArea, inTownOnly));
    }

    /** Anyone can type another's number or address, so only proven ones belong here. */
    public static Marks ofAccount(long shopperId, @Nullable String provenPhone, @Nullable String provenEmail) {
        Set<Long> marks = new HashSet<>();
        marks.add(hash("account", Long.toString(shopperId)));
        if (provenPhone != null) {
            marks.add(hash("phone", provenPhone));
        }
        if (provenEmail != null) {
            marks.add(hash("mailbox", Mailbox.of(provenEmail)));
        }
        return new Marks(marks, marks);
    }

    /** Never 0. */
    public static long hash(String... parts) {
        UUID digest = UUID.nameUUIDFromBytes(String.join("\n", parts).getBytes(UTF_8));
        return (digest.getMostSignificantBits() ^ digest.getLeastSignificantBits()) | 1;
    }

    public Marks and(Marks other) {
        return new Marks(union(borne, other.borne), union(sought, other.sought));
    }

    public Set<Long> all() {
        return union(borne, sought);
    }

    private static Set<Long> union(Set<Long> some, Set<Long> more) {
        Set<Long> union = new HashSet<>(some);
        union.addAll(more);
        return union;
    }
}
