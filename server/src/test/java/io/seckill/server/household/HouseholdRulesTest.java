package io.seckill.server.household;

import static org.assertj.core.api.Assertions.assertThat;

import io.seckill.model.delivery.PostalAddress;
import io.seckill.server.household.HouseholdLimit.Counted;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.function.BiFunction;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class HouseholdRulesTest {

    private static final long SEED = 20_310_131;
    private static final List<String> NUMERALS = List.of("〇一二三四五六七八九".split(""));

    /** The fields are country, region, city, postcode and the two lines, between semicolons. */
    private static PostalAddress address(String fields) {
        String[] field = (fields + ";").split(";", -1);
        return new PostalAddress("Ann", "1", field[0], field[1], field[2], field[4], field[5], field[3]);
    }

    private static boolean oneHousehold(PostalAddress one, PostalAddress other) {
        Marks first = Marks.of(Place.of(one));
        Marks second = Marks.of(Place.of(other));
        boolean seen = !Collections.disjoint(first.sought(), second.borne());
        assertThat(!Collections.disjoint(second.sought(), first.borne()))
                .as("the same from either side")
                .isEqualTo(seen);
        return seen;
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            US;NY;New York;10001;12 Main Street;Apt 4B      | US;New York;NYC;10001-2345;12 MAIN ST. #4-b
            US;NY;New York;10001;12 N.W. Fifth Avenue       | US;;New York;10001;012 Northwest 5th Ave
            US;NY;New York;10001;12 Main St                 | US;;new york;;１２　Ｍａｉｎ　Ｓｔ
            US;NY;New York;10001;12 Main St                 | US;;New York;00000;Twelve Mаin Street;New York
            US;NY;New York;10001;12 5th Ave;Unit 4          | US;;New York;10001;Apt. No. 4, 12 5th Avenue
            US;NY;New York;10001;12 Main St;Apt 502         | US;;New York;10001;12 Main St, 5th floor;Suite 502
            US;NY;New York;10001;P.O. Box 7                 | US;;New York;10001;PO Box #7
            GB;;London;SW1A 1AA;Flat B, 12 St John's Road   | GB;;London;sw1a1aa;12 Saint Johns Rd;Flat B
            GB;;London;SW1A 1AA;Flat 4;Rose Court, 12 High St | GB;;London;SW1A1AA;Rose Court, 12 High Street;Flat 4
            AU;NSW;Sydney;2000;4/12 High St                 | AU;;Sydney;2000;12 High Street;Unit 4
            DE;;München;80331;Müllerstraße 12a              | DE;;Muenchen;D-80331;Mueller Str. 12 A
            FR;;Paris;75001;12, rue de l'Église             | FR;;PARIS;75 001;12 RUE DE L EGLISE
            CN;上海市;上海市;200003;黄浦区人民大道1号3栋502室    | CN;上海;黄浦区;;人民大道一号三号楼五〇二
            CN;浙江省;杭州市;310000;西湖区文三路12号3幢2单元502  | CN;;杭州;311111;浙江省杭州市 文三路十二號;3-2-502
            CN;浙江;杭州;;文三路12号A座5楼502                  | CN;浙江省;杭州市;;中国浙江省杭州市文三路１２号ａ栋五百零二室
            JP;東京都;渋谷区;150-0001;神宮前1丁目2番3号          | JP;東京都;渋谷区;1500001;神宮前１ー２ー３
            """)
    void theseAreOneHousehold(String one, String other) {
        assertThat(oneHousehold(address(one), address(other)))
                .as("%s and %s", Place.of(address(one)), Place.of(address(other)))
                .isTrue();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            US;;New York;10001;12 Main St;Apt 4B        | US;;New York;10001;12 Main St;Apt 4C
            US;;New York;10001;12 Main St;Apt 4B        | US;;New York;10001;12 Main St;Apt B4
            US;;New York;10001;12 Main St;Apt 4         | US;;New York;10001;12 Main St
            US;;New York;10001;12 Main St;Apt 34        | US;;New York;10001;123 Main St;Apt 4
            US;;New York;10001;12 Main St;Apt 12-4      | US;;New York;10001;12 Main St;4-12
            US;;New York;10001;12 Main St;Front         | US;;New York;10001;12 Main St;Rear
            US;;New York;10001;12 E Main St;Apt 4       | US;;New York;10001;12 Main St;Apt E4
            US;;New York;10001;12 Main St               | US;;New York;10001;12 Main Ave
            US;;New York;10001;12 Main St;Floor 2 Apt 1 | US;;New York;10001;12 Main St;Apt 2, 1st floor
            US;;New York;10001;12 Main St;Apt 2 Room 1  | US;;New York;10001;12 Main St;Room 2 Apt 1
            US;;New York;10001;12 Main St;Bldg 2 Apt 1  | US;;New York;10001;12 Main St;Floor 2 Apt 1
            GB;;London;N1 1AA;Flat 4, 12 High St        | GB;;London;N1 1AA;Flat 12, 4 High St
            GB;;London;N1 1AA;12 High St                | GB;;London;W5 5DB;12 High St
            GB;;London;;12 High St                      | GB;;Leeds;;12 High St
            CN;;杭州;;文三路12号3栋502                     | CN;;杭州;;文三路12号35栋02
            CN;;杭州;;文三路12号5楼2室                     | CN;;杭州;;文三路12号6楼2室
            CN;;杭州;;阳光小区3栋502                       | CN;;杭州;;月光小区3栋502
            CN;;杭州;;阳光苑东区3栋502                     | CN;;杭州;;阳光苑西区3栋502
            CN;;杭州;;阳光苑东区3栋502                     | CN;;杭州;;3栋502
            CN;;杭州;;西湖区人民路1号                      | CN;;杭州;;桐庐县人民路1号
            """)
    void theseAreTwo(String one, String other) {
        assertThat(oneHousehold(address(one), address(other)))
                .as("%s", Place.of(address(one)))
                .isFalse();
    }

    /** So few of each that every way of confusing two of them is tried. A flat of 0 is the house itself. */
    private record Door(int street, int house, int flat, String letter) {
        static Door any(Random random) {
            int flat = pick(random, 0, 1, 2, 11, 12, 21, 102);
            return new Door(
                    random.nextInt(2),
                    pick(random, 1, 2, 11, 12, 21),
                    flat,
                    flat == 0 ? "" : pick(random, "", "a", "e"));
        }
    }

    @SafeVarargs
    private static <T> T pick(Random random, T... options) {
        return options[random.nextInt(options.length)];
    }

    private static PostalAddress inEnglish(Door door, Random random) {
        String street = pick(random, "", "", "No. ", "0")
                + door.house
                + pick(random, " ", ", ", "  ")
                + (door.street == 0
                        ? pick(random, "North ", "N ", "N. ") + pick(random, "Café", "Cafe", "Ca-fe")
                        : pick(random, "St ", "Saint ", "St. ") + pick(random, "John's", "Johns", "John’s"))
                + pick(random, " Street", " St", " St.");
        String flat = door.flat == 0
                ? ""
                : pick(random, "Apt ", "Apt.", "Apartment ", "#", "Unit ", "Flat ", "Apt #", "Suite No ")
                        + door.flat
                        + pick(random, "", "-", " ")
                        + door.letter;
        List<String> lines =
                pick(random, List.of(street, flat), List.of(street + ", " + flat, ""), List.of(flat, street));
        return new PostalAddress(
                "Ann",
                "1",
                "GB",
                pick(random, null, "Kent"),
                disguised(pick(random, "Dover", "Dóver."), random),
                disguised(lines.getFirst(), random),
                disguised(lines.getLast(), random),
                disguised(pick(random, "CT16 1AA", "CT161AA", "C T 16-1AA", ""), random));
    }

    private static PostalAddress inChinese(Door door, Random random) {
        String rest = (door.street == 0 ? "文一路" : "文二路")
                + numeral(door.house, random)
                + pick(random, "号", "號", "号 ", "号，")
                + (door.flat == 0 ? "" : numeral(door.flat, random) + door.letter + pick(random, "", "室", "房", "号"));
        List<String> fields = pick(
                random,
                List.of("杭州市", "西湖区"),
                List.of("杭州", ""),
                List.of("杭州市西湖区", ""),
                List.of("杭州", "浙江省杭州市西湖区"),
                List.of("杭州市", "中国 浙江 杭州 西湖區 "));
        return new PostalAddress(
                "张三",
                "1",
                "CN",
                pick(random, "浙江", "浙江省"),
                fields.getFirst(),
                disguised(fields.getLast() + rest, random),
                null,
                pick(random, null, "310000", "310012"));
    }

    private static String numeral(int number, Random random) {
        String digits = Integer.toString(number);
        String spelled = digits.chars().mapToObj(c -> NUMERALS.get(c - '0')).collect(Collectors.joining());
        return pick(
                random,
                digits,
                spelled,
                Map.of(11, "十一", 12, "十二", 21, "二十一", 102, "一百零二").getOrDefault(number, digits));
    }

    /** Case, width and marks that cannot be seen. */
    private static String disguised(String text, Random random) {
        StringBuilder disguised = new StringBuilder();
        for (char c : pick(random, text, text.toUpperCase(Locale.ROOT)).toCharArray()) {
            boolean wide = c > ' ' && c <= '~' && random.nextInt(8) == 0;
            disguised.append(wide ? (char) (c + 0xFEE0) : c).append(random.nextInt(40) == 0 ? "\u200D" : "");
        }
        return disguised.toString();
    }

    @Test
    void everySpellingOfADoorIsOneHouseholdAndNoTwoDoorsAre() {
        Random random = new Random(SEED);
        for (BiFunction<Door, Random, PostalAddress> writer : List.<BiFunction<Door, Random, PostalAddress>>of(
                HouseholdRulesTest::inEnglish, HouseholdRulesTest::inChinese)) {
            Map<Door, PostalAddress> firstSpelling = new HashMap<>();
            Map<Long, Door> bearers = new HashMap<>();
            for (int i = 0; i < 3000; i++) {
                Door door = Door.any(random);
                PostalAddress typed = writer.apply(door, random);
                PostalAddress first = firstSpelling.computeIfAbsent(door, _ -> typed);

                assertThat(oneHousehold(first, typed))
                        .as("seed %d: %s and %s", SEED, first, typed)
                        .isTrue();
                for (long mark : Marks.of(Place.of(typed)).all()) {
                    assertThat(bearers.computeIfAbsent(mark, _ -> door))
                            .as("seed %d: %s", SEED, typed)
                            .isEqualTo(door);
                }
            }
            assertThat(firstSpelling).hasSize(190);
        }
    }

    @Test
    void anyTextCanBeRead() {
        Random random = new Random(SEED);
        List<String> pieces = new ArrayList<>(
                List.of("# apt no floor th 1st 0 00 12 a n street str bldg room - / , 号 市 区 楼 十 千 〇 𠮷 \uD83D ǆ ٣ ½"
                        .split(" ")));
        for (int i = 0; i < 1000; i++) {
            Collections.shuffle(pieces, random);
            String text = String.join(pick(random, "", " "), pieces.subList(0, random.nextInt(6)));
            PostalAddress typed =
                    new PostalAddress("A", "1", pick(random, "AU", "CN", "US"), text, text, text, null, text);

            assertThat(oneHousehold(typed, typed)).as("seed %d: %s", SEED, text).isTrue();
        }
    }

    @ParameterizedTest
    @CsvSource(textBlock = """
            a.nn+shoes@googlemail.com, ann@gmail.com
            ann+1+2@example.com,       ann@example.com
            a.nn@example.com,          a.nn@example.com
            a-n_n@pm.me,               ann@proton.me
            a.nn@me.com,               a.nn@icloud.com
            +ann@example.com,          +ann@example.com
            """)
    void anEmailAddressLeadsToItsBox(String email, String box) {
        assertThat(Mailbox.of(email)).isEqualTo(box);
    }

    @Test
    void onlyOrdersThatShareAMarkCountAndAFirstOrderAlwaysFits() {
        Marks mine = Marks.ofAccount(1, "+4915112345678", "ann+1@example.com");
        Counted byPhone =
                new Counted(1, Marks.ofAccount(2, "+4915112345678", null).borne());
        Counted byMailbox =
                new Counted(2, Marks.ofAccount(3, null, "ann@example.com").borne());
        Counted stranger = new Counted(9, Marks.ofAccount(4, null, null).borne());

        assertThat(HouseholdLimit.allows(4, 1, mine, List.of(byPhone, byMailbox, stranger)))
                .isTrue();
        assertThat(HouseholdLimit.allows(4, 2, mine, List.of(byPhone, byMailbox)))
                .isFalse();
        assertThat(HouseholdLimit.allows(1, 2, mine, List.of(stranger))).isTrue();
    }
}
