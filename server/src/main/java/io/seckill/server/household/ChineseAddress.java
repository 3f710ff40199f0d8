package io.seckill.server.household;

import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Reads an address in Chinese characters, which runs from the province to the room. People spread it over the fields as
 * they like, repeat its start, and write 三号楼五〇二室 as 3-502.
 */
final class ChineseAddress {

    private static final Pattern GAP = Pattern.compile("(?:[^\\p{IsAlphabetic}\\d]|(?<=\\d)ー)++");
    private static final Pattern GAP_BESIDE_CHARACTER = Pattern.compile("(?<=\\p{IsHan}) | (?=\\p{IsHan})");
    private static final String RANK = "(?:省|市|(?:壮族|回族|维吾尔)?自治区|特别行政区)";
    private static final Pattern LAST_RANK = Pattern.compile(RANK + "$");
    private static final Pattern FIRST_RANK = Pattern.compile(RANK);
    private static final Pattern PROVINCE = Pattern.compile("\\p{IsHan}{2,3}省");
    private static final Pattern TOWN = Pattern.compile("(\\p{IsHan}{2,6}?)市");

    /** A housing estate or a campus also ends in 区. */
    private static final Pattern DISTRICT = Pattern.compile("[\\p{IsHan}&&[^路街道号]]{1,5}?(?<![小社园校厂])[区县旗]");

    private static final Pattern NUMERAL = Pattern.compile("[〇零一壹幺二贰两三叁四肆五伍六陆七柒八捌九玖十拾百佰千仟]++");
    private static final List<String> DIGITS = List.of("〇零", "一壹幺", "二贰两", "三叁", "四肆", "五伍", "六陆", "七柒", "八捌", "九玖");
    private static final List<String> POWERS = List.of("十拾", "百佰", "千仟");

    /** Room 502 says that it is on floor 5. */
    private static final Pattern FLOOR_OF_ROOM = Pattern.compile("(?<!\\d)(\\d++) ?[楼层f] *+(?=\\1\\d\\d(?!\\d))");

    private static final Pattern COUNTER =
            Pattern.compile("(?<=[\\da-z]) ?(?:单元|房间|丁目|番地|[号栋幢座楼层室房户门弄番之])++|第(?= ?\\d)");

    private ChineseAddress() {}

    /** The texts are {@linkplain Spelling#plain plain}. */
    static Place read(String country, String region, String city, String lines) {
        String province = LAST_RANK.matcher(closeUp(region)).replaceFirst("");
        String cityField = withoutStart(closeUp(city), province);
        // Shanghai is its own town, and its districts get typed as the city.
        Matcher named = TOWN.matcher(cityField);
        String town = named.lookingAt()
                ? named.group(1)
                : cityField.isEmpty() || DISTRICT.matcher(cityField).matches() ? province : cityField;
        String inProvince = withoutStart(withoutStart(closeUp(lines), "中国"), province);
        String rest =
                withoutStart(inProvince.substring(start(inProvince, PROVINCE).length()), town);
        String district = start(withoutStart(cityField, town), DISTRICT);
        if (district.isEmpty()) {
            district = districtOf(rest);
        }
        List<String> parts = parts(rest.startsWith(district) ? rest.substring(district.length()) : rest);
        return new Place(
                country,
                town,
                district.isEmpty() ? "" : town + district,
                String.join(" ", parts.subList(0, Math.min(2, parts.size()))),
                String.join(" ", parts));
    }

    /** In 阳光苑东区3栋 it is part of an estate, since no name of a street follows. */
    private static String districtOf(String text) {
        String district = start(text, DISTRICT);
        return parts(text.substring(district.length())).stream().anyMatch(ChineseAddress::isUsedIn) ? district : "";
    }

    static boolean isUsedIn(String text) {
        return text.codePoints().anyMatch(Character::isIdeographic);
    }

    private static String closeUp(String text) {
        return GAP_BESIDE_CHARACTER
                .matcher(GAP.matcher(text).replaceAll(" "))
                .replaceAll("")
                .strip();
    }

    private static String withoutStart(String text, String name) {
        String rest = text;
        while (!name.isEmpty() && rest.startsWith(name)) {
            rest = rest.substring(name.length());
            rest = rest.substring(start(rest, FIRST_RANK).length());
        }
        return rest;
    }

    private static String start(String text, Pattern pattern) {
        Matcher matcher = pattern.matcher(text);
        return matcher.lookingAt() ? matcher.group() : "";
    }

    private static List<String> parts(String text) {
        String inDigits = NUMERAL.matcher(text).replaceAll(numeral -> " " + digits(numeral.group()) + " ");
        String bare =
                COUNTER.matcher(FLOOR_OF_ROOM.matcher(inDigits).replaceAll("")).replaceAll(" ");
        return Spelling.tokens(bare).stream().map(Spelling::withoutLeadingZeros).toList();
    }

    /** Both 五〇二 and 五百零二 are 502. */
    private static String digits(String numeral) {
        StringBuilder spelled = new StringBuilder();
        int counted = 0;
        int digit = 0;
        for (int i = 0; i < numeral.length(); i++) {
            char c = numeral.charAt(i);
            int power = placeIn(POWERS, c);
            if (power < 0) {
                digit = placeIn(DIGITS, c);
                spelled.append(digit);
            } else {
                counted += Math.max(digit, 1) * Math.powExact(10, power + 1);
                digit = 0;
            }
        }
        return counted == 0 ? spelled.toString() : Integer.toString(counted + digit);
    }

    private static int placeIn(List<String> table, char c) {
        for (int place = 0; place < table.size(); place++) {
            if (table.get(place).indexOf(c) >= 0) {
                return place;
            }
        }
        return -1;
    }
}
