package io.seckill.server.household;

import static io.seckill.server.household.Spelling.isNumber;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * Reads the lines of an address that is written in an alphabet. It keeps the words apart from the values (numbers and
 * single letters), and puts the values in one order, so that "Flat 4, 12 High St" is "12 High Street #4" and not
 * "Flat 12, 4 High St". Every value is kept, since any may be all that tells two flats apart.
 */
final class StreetAddress {

    private static final String FLAT = "apt";
    private static final String ROOM = "rm";
    private static final String FLOOR = "fl";
    private static final String BLOCK = "bldg";
    private static final String NUMBER = "no";
    private static final String ORDINAL = "th";
    private static final Set<String> LABELS = Set.of(FLAT, ROOM, FLOOR, BLOCK);
    private static final Set<String> DIRECTIONS = Set.of("n", "s", "e", "w");

    /** Where "4/12 High St" is flat 4 of number 12. */
    private static final Set<String> FLAT_FIRST = Set.of("AU", "NZ", "CA");

    private static final Pattern ORDINAL_ENDING = Pattern.compile("(\\d)(?:st|nd|rd|th)(?![a-z])");
    private static final List<String> STREET_ENDINGS = List.of("strasse", "street", "str");
    private static final int STREET_LETTERS = 4;

    /** Before each colon is what the words after it are read as. */
    private static final Map<String, List<String>> SYNONYMS = synonyms("""
            apt: apartment apartments appartement appt apto unit flat suite ste wohnung whg
            rm: room
            fl: floor flr level lvl etage
            bldg: building bld block blk tower
            no: number num nr
            st: street str strasse saint
            rd: road
            ave: avenue av avenida
            blvd: boulevard bd
            dr: drive
            ln: lane
            ct: court
            pl: place platz
            sq: square
            ter: terrace terr tce
            hwy: highway
            pkwy: parkway
            cir: circle
            cres: crescent
            cl: close
            gdns: gardens
            trl: trail
            mt: mount
            ft: fort
            n: north
            s: south
            e: east
            w: west
            n e: ne northeast
            n w: nw northwest
            s e: se southeast
            s w: sw southwest
            p o: po
            """);

    private static final List<String> CARDINALS =
            List.of("one two three four five six seven eight nine ten eleven twelve".split(" "));
    private static final List<String> ORDINALS =
            List.of("first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth".split(" "));

    private final List<String> tokens;
    private final StringBuilder words = new StringBuilder();
    private final List<String> house = new ArrayList<>();
    private final List<String> block = new ArrayList<>();
    private final List<String> floor = new ArrayList<>();
    private final List<String> flat = new ArrayList<>();
    private final List<String> room = new ArrayList<>();

    private StreetAddress(List<String> tokens) {
        this.tokens = tokens;
    }

    /** The texts are {@linkplain Spelling#plain plain}. */
    static Place read(String country, String city, String postcode, String lines) {
        List<String> tokens = usualTokens(lines);
        StreetAddress address = new StreetAddress(tokens);
        if (FLAT_FIRST.contains(country) && isNumber(address.at(0)) && address.endOfFlat(0) < address.endOfValues(0)) {
            tokens.addFirst(FLAT);
        }
        for (int at = 0; at < tokens.size(); ) {
            at = address.take(at);
        }
        return address.place(country, Spelling.withoutUmlauts(String.join("", usualTokens(city))), postcode);
    }

    private static List<String> usualTokens(String text) {
        // Marked before the split, after which the st of 1st could not be told from that of 1 St John's Road.
        String marked = ORDINAL_ENDING.matcher(text.replace("#", " apt ")).replaceAll("$1 th ");
        List<String> usual = new ArrayList<>();
        for (String token : Spelling.tokens(marked)) {
            String last = usual.isEmpty() ? "" : usual.getLast();
            if (token.equals(ORDINAL) && isNumber(last)) {
                usual.set(usual.size() - 1, last + ORDINAL);
                continue;
            }
            List<String> read = usual(token);
            if (last.equals(NUMBER) && isNumber(read.getFirst())) {
                usual.removeLast();
            }
            if (read.contains(FLOOR) && isOrdinal(last)) {
                usual.add(usual.size() - 1, FLOOR);
            } else {
                usual.addAll(read);
            }
        }
        return usual;
    }

    private static List<String> usual(String token) {
        if (isNumber(token)) {
            return List.of(Spelling.withoutLeadingZeros(token));
        }
        if (CARDINALS.contains(token)) {
            return List.of(Integer.toString(CARDINALS.indexOf(token) + 1));
        }
        if (ORDINALS.contains(token)) {
            return List.of((ORDINALS.indexOf(token) + 1) + ORDINAL);
        }
        List<String> synonym = SYNONYMS.get(token);
        if (synonym != null) {
            return synonym;
        }
        for (String ending : STREET_ENDINGS) {
            if (token.endsWith(ending)) {
                return List.of(token.substring(0, token.length() - ending.length()), "st");
            }
        }
        return List.of(token);
    }

    /** Files the token, with the values that it labels, and gives the place of the next. */
    private int take(int at) {
        String token = at(at);
        return switch (token) {
            case FLAT -> takeValues(flat, at + 1, endOfFlat(at + 1));
            case ROOM -> takeValues(room, at + 1, endOfFlat(at + 1));
            case FLOOR, BLOCK -> {
                if (!isValue(at + 1)) {
                    words.append(token);
                    yield at + 1;
                }
                boolean lettered = isNumber(at(at + 1)) && isLetter(at + 2) && !isPartOfName(at + 2);
                yield takeValues(token.equals(FLOOR) ? floor : block, at + 1, at + (lettered ? 3 : 2));
            }
            default -> {
                if (isValue(at) && !isPartOfName(at)) {
                    yield takeValues(house, at, at + 1);
                }
                words.append(token);
                yield at + 1;
            }
        };
    }

    private int takeValues(List<String> part, int from, int to) {
        tokens.subList(from, to).forEach(value -> part.add(isNumber(value) ? value.replace(ORDINAL, "") : value));
        return to;
    }

    /** Where a flat comes before its street, the last of the numbers between them is the house's. */
    private int endOfFlat(int from) {
        int end = endOfValues(from);
        if (house.isEmpty() && isWord(end)) {
            for (int at = end - 1; at > from; at--) {
                if (isNumber(at(at)) && !isOrdinal(at(at))) {
                    return at;
                }
            }
        }
        return end;
    }

    private int endOfValues(int from) {
        int end = from;
        while (isValue(end)) {
            end++;
        }
        return end;
    }

    /** The N of "12 N Main St", or the d of "rue d Alsace". */
    private boolean isPartOfName(int at) {
        return isLetter(at) && isWord(at + 1) && (isWord(at - 1) || DIRECTIONS.contains(at(at)));
    }

    private boolean isValue(int at) {
        return isNumber(at(at)) || isLetter(at);
    }

    private boolean isLetter(int at) {
        return at(at).length() == 1 && !isNumber(at(at));
    }

    private boolean isWord(int at) {
        return !at(at).isEmpty() && !isValue(at) && !LABELS.contains(at(at));
    }

    private static boolean isOrdinal(String token) {
        return isNumber(token) && token.endsWith(ORDINAL);
    }

    private String at(int at) {
        return at >= 0 && at < tokens.size() ? tokens.get(at) : "";
    }

    private Place place(String country, String town, String postcode) {
        String street = Spelling.withoutUmlauts(words.toString());
        if (street.endsWith(town)) {
            street = street.substring(0, street.length() - town.length());
        }
        List<String> door = new ArrayList<>(flat);
        door.addAll(room);
        // Flat 502 says that it is on floor 5.
        if (floor.size() == 1
                && door.size() == 1
                && door.getFirst().length() == floor.getFirst().length() + 2
                && door.getFirst().startsWith(floor.getFirst())) {
            floor.clear();
        }
        List<String> values = new ArrayList<>(house);
        values.addAll(door);
        return new Place(
                country,
                town,
                postcode,
                street.substring(0, Math.min(street.length(), STREET_LETTERS))
                        + (values.isEmpty() ? "" : values.getFirst()),
                street + values + block + floor);
    }

    private static Map<String, List<String>> synonyms(String table) {
        Map<String, List<String>> synonyms = new HashMap<>();
        table.lines().forEach(line -> {
            int colon = line.indexOf(':');
            List<String> usual = Spelling.tokens(line.substring(0, colon));
            Spelling.tokens(line.substring(colon)).forEach(word -> synonyms.put(word, usual));
        });
        return Map.copyOf(synonyms);
    }
}
