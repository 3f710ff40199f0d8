package io.seckill.server.review;

import com.google.i18n.phonenumbers.PhoneNumberUtil;
import io.netty.util.collection.LongObjectHashMap;
import io.seckill.model.delivery.PostalAddress;
import io.seckill.model.order.OrderStatus;
import io.seckill.model.review.BuyerGroup.Reason;
import io.seckill.model.review.Likeness;
import io.seckill.server.household.Mailbox;
import io.seckill.server.household.Marks;
import io.seckill.server.household.Place;
import io.seckill.server.household.Spelling;
import io.seckill.server.ledger.OrderId;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Sorts orders into groups that look like one buyer's, as they are added. It keeps hashes and no text. */
final class Grouping {

    private static final int SHORTEST_PHONE = 7;
    private static final int LONGEST_NATIONAL_PHONE = 11;
    private static final List<Likeness> STRONG = List.of(Likeness.ADDRESS, Likeness.MAILBOX, Likeness.RECIPIENT);

    static final class Member {
        final OrderId id;
        final long shopperId;
        final int quantity;
        final OrderStatus status;

        /** Leads, in steps, to the member that stands for its group. */
        private Member parent = this;

        /** The first with its number for the carrier. */
        private Member phoneLead = this;

        /** A bit for each likeness that it shares with another account's order. */
        private int likenesses;

        Member(OrderId id, long shopperId, int quantity, OrderStatus status) {
            this.id = id;
            this.shopperId = shopperId;
            this.quantity = quantity;
            this.status = status;
        }

        boolean waits() {
            return status != OrderStatus.HELD && status != OrderStatus.PAID;
        }

        private boolean has(Likeness likeness) {
            return (likenesses & bit(likeness)) != 0;
        }

        private Member root() {
            Member root = this;
            while (!root.parent.equals(root)) {
                root.parent = root.parent.parent;
                root = root.parent;
            }
            return root;
        }
    }

    record Group(List<Reason> reasons, int accounts, int units, List<Member> members) {
        static Group of(List<Member> members, List<Likeness> likenesses) {
            return new Group(
                    likenesses.stream()
                            .map(likeness -> new Reason(likeness, (int) members.stream()
                                    .filter(member -> member.has(likeness))
                                    .count()))
                            .filter(reason -> reason.orders() > 0)
                            .sorted(Comparator.comparingInt(Reason::orders).reversed())
                            .toList(),
                    (int) members.stream()
                            .mapToLong(member -> member.shopperId)
                            .distinct()
                            .count(),
                    unitsOf(members.stream()),
                    members);
        }
    }

    private final List<Member> members = new ArrayList<>();

    /** With keys that are not boxed, since a large sale has millions. */
    private final LongObjectHashMap<Member> firstWith = new LongObjectHashMap<>(1024, 0.75f);

    int size() {
        return members.size();
    }

    void add(Member member, @Nullable String provenEmail, @Nullable PostalAddress address) {
        members.add(member);
        Member sameAccount = first(member, Marks.hash("account", Long.toString(member.shopperId)));
        member.parent = sameAccount.root();
        if (provenEmail != null) {
            join(member, first(member, Marks.hash("mailbox", Mailbox.of(provenEmail))), Likeness.MAILBOX);
        }
        if (address != null) {
            addAddress(member, address);
        }
    }

    private void addAddress(Member member, PostalAddress address) {
        Place place = Place.of(address);
        Marks marks = Marks.of(place);
        for (long mark : marks.sought()) {
            Member other = firstWith.get(mark);
            if (other != null) {
                join(member, other, Likeness.ADDRESS);
            }
        }
        marks.borne().forEach(mark -> first(member, mark));
        String name = Spelling.squeezed(address.recipient());
        join(
                member,
                first(member, Marks.hash("recipient", name, place.country(), place.town(), place.building())),
                Likeness.RECIPIENT);
        String phone = nationalNumber(address);
        // What is typed only to fill the field is no number: 0, 1111111111.
        if (phone.length() >= SHORTEST_PHONE && phone.chars().distinct().count() > 2) {
            member.phoneLead = first(member, Marks.hash("carrier", address.country(), phone));
            note(member, member.phoneLead, Likeness.CARRIER_PHONE);
        }
    }

    /** Parsing each number in earnest would take longer than all the rest of a review. */
    private static String nationalNumber(PostalAddress address) {
        String digits = PhoneNumberUtil.normalizeDigitsOnly(address.phone());
        String number = Spelling.withoutLeadingZeros(digits);
        String code = Integer.toString(PhoneNumberUtil.getInstance().getCountryCodeForRegion(address.country()));
        boolean international = address.phone().contains("+")
                || digits.startsWith("00")
                || code.equals("1")
                || number.length() > LONGEST_NATIONAL_PHONE;
        return international && number.startsWith(code)
                ? Spelling.withoutLeadingZeros(number.substring(code.length()))
                : number;
    }

    private Member first(Member member, long mark) {
        Member first = firstWith.get(mark);
        if (first == null) {
            firstWith.put(mark, member);
            return member;
        }
        return first;
    }

    private static void join(Member member, Member other, Likeness likeness) {
        member.root().parent = other.root();
        note(member, other, likeness);
    }

    private static void note(Member member, Member other, Likeness likeness) {
        if (member.shopperId != other.shopperId) {
            member.likenesses |= bit(likeness);
            other.likenesses |= bit(likeness);
        }
    }

    /** The largest first, and then those that rest on the carrier's phone and say more than one of the others. */
    List<Group> groups() {
        Comparator<Group> largestFirst = Comparator.comparingInt(Group::units)
                .thenComparingInt(Group::accounts)
                .reversed();
        Stream<Group> strong = sharing(Member::root).stream()
                .map(group -> Group.of(group, STRONG))
                .filter(group -> group.accounts > 1);
        Stream<Group> byPhone = sharing(member -> member.phoneLead).stream()
                .filter(group -> group.stream().map(Member::root).distinct().count() > 1)
                .map(group -> Group.of(group, List.of(Likeness.CARRIER_PHONE)));
        return Stream.concat(strong.sorted(largestFirst), byPhone.sorted(largestFirst))
                .toList();
    }

    /** An order that is in two of the groups counts once. */
    static int units(List<Group> groups) {
        return unitsOf(groups.stream().flatMap(group -> group.members.stream()).distinct());
    }

    private static int unitsOf(Stream<Member> members) {
        return members.filter(member -> !member.waits())
                .mapToInt(member -> member.quantity)
                .sum();
    }

    /** Only leads that another member follows get a list. */
    private Collection<List<Member>> sharing(Function<Member, Member> leadOf) {
        Map<Member, List<Member>> groups = new LinkedHashMap<>();
        for (Member member : members) {
            Member lead = leadOf.apply(member);
            if (!lead.equals(member)) {
                groups.computeIfAbsent(lead, _ -> new ArrayList<>(List.of(lead)))
                        .add(member);
            }
        }
        return groups.values();
    }

    /** Half a million orders each have these, so an int stands in for an EnumSet. It is never stored. */
    @SuppressWarnings("EnumOrdinal")
    private static int bit(Likeness likeness) {
        return 1 << likeness.ordinal();
    }
}
