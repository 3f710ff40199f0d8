package io.seckill.server.catalog;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import io.seckill.model.Problem.RowFault;
import io.seckill.model.product.DecimalMark;
import io.seckill.model.product.ImportOptions;
import io.seckill.model.product.NewProduct;
import io.seckill.server.platform.Refusal;
import io.seckill.server.spreadsheet.Sheet;
import io.seckill.server.spreadsheet.Workbooks;
import java.math.BigDecimal;
import java.nio.charset.Charset;
import java.text.NumberFormat;
import java.util.Arrays;
import java.util.Currency;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class ProductFileTest {
    private static final long MAX_MINOR = 100_000_000_000L;
    private static final String HEADER = "sku,name,price,currency,stock\n";
    private static final String CLEAN = HEADER + "007,\"Kettle, 1.5 l\",1299.50,EUR,40\nT-1,茶壶,980,JPY,1200\n";

    private static List<NewProduct> products(String text) {
        return products(text.getBytes(UTF_8), UTF_8, ImportOptions.NONE);
    }

    private static List<NewProduct> products(byte[] bytes, Charset charset, ImportOptions options) {
        ProductFile file = ProductFile.read(Sheet.of(bytes, charset, ProductColumn.class), options);
        if (file.faults().any()) {
            throw file.faults().refusal();
        }
        return file.articles().stream()
                .flatMap(List::stream)
                .map(row -> new NewProduct(
                        row.sku(),
                        row.name(),
                        requireNonNullElse(row.description(), ""),
                        row.priceMinor(),
                        row.currency(),
                        row.stock()))
                .toList();
    }

    private static List<RowFault> faults(String text) {
        return catchThrowableOfType(Refusal.class, () -> products(text))
                .problem()
                .errors();
    }

    static Stream<String> savedBySpreadsheets() {
        return Stream.of(
                CLEAN,
                "\uFEFF" + CLEAN.replace("\n", "\r\n"),
                CLEAN.replace("\n", "\r").strip(),
                "\uFEFF\"sku\"" + CLEAN.substring(3),
                "Spring list: name, price,,,\n\n" + CLEAN.replace("\nT-1", "\n,,,,\n \nT-1") + "\n\n",
                CLEAN.replace("\n", ",,\n"),
                CLEAN.replace("0\n", "0,\n"),
                CLEAN.replace("\nT-1", "\n" + HEADER + "T-1"),
                CLEAN.replace("007", "\"=\"\"007\"\"\""),
                "sep=;\nsku;name;price;currency;stock\n007;Kettle, 1.5 l;1.299,50 €;EUR;40,0\nT-1;茶壶;980;JPY;1 200\n",
                " Stock\tPRICE \tNote\tName\tCurrency\tSKU\n40\t1299,5\t\tKettle, 1.5 l\teur\t007\n1200\t¥980\tx\t茶壶\u00A0\tJPY\tT-1",
                ",sku, name, price, currency, stock\n0,007, \"Kettle, 1.5 l\" , \"1,299.50\", EUR, 40\n1,T-1,茶壶,９８０,JPY,1200\n");
    }

    @ParameterizedTest
    @MethodSource("savedBySpreadsheets")
    void aFileAsSpreadsheetsSaveItReadsLikeTheCleanOne(String text) {
        assertThat(products(text))
                .containsExactly(
                        new NewProduct("007", "Kettle, 1.5 l", "", 129_950, "EUR", 40),
                        new NewProduct("T-1", "茶壶", "", 980, "JPY", 1200));
    }

    static Stream<Arguments> faulty() {
        return Stream.of(
                Arguments.of("", 1, "the file is empty"),
                Arguments.of("Nummer;Titel;Preis\n1;Tasse;2", 1, "the header lacks sku, name, price"),
                Arguments.of("sku,name,price,stock\nA,Cup,1,1", 1, "the header lacks currency"),
                Arguments.of("Title\nsku,name,cost,currency,stock\n", 2, "the header lacks price"),
                Arguments.of("sku,name,price,currency,stock,Price\n", 1, "names price twice"),
                Arguments.of(CLEAN + "A,Cup,\"1,299\",EUR,1", 4, "price \"1,299\" is ambiguous"),
                Arguments.of(CLEAN + "A,Cup,1.299,EUR,1", 4, "price \"1.299\" is ambiguous"),
                Arguments.of(CLEAN + "A,Cup,1,EUR,1.000", 4, "stock \"1.000\" is ambiguous"),
                Arguments.of(
                        "sku;name;price;currency;stock\nA;Cup;12.500;KWD;1",
                        2,
                        "write 12.5 if its separator marks decimals, or 12500"),
                Arguments.of(CLEAN + "A,Cup,9.5,JPY,1", 4, "more decimals than the 0 of JPY"),
                Arguments.of(CLEAN + "A,Cup,$5,EUR,1", 4, "not a plain number"),
                Arguments.of(CLEAN + "A,Cup,5²,EUR,1", 4, "not a plain number"),
                Arguments.of(CLEAN + "A,Cup,\"1,29,9\",EUR,1", 4, "not a plain number"),
                Arguments.of(CLEAN + "A,Cup,1.30E+03,EUR,1", 4, "may have been rounded"),
                Arguments.of(CLEAN + "A,Cup,-5,EUR,1", 4, "negative"),
                Arguments.of(CLEAN + "A,Cup,5,EUR,1.5", 4, "whole number"),
                Arguments.of(CLEAN + "A,Cup,5,EUR,99999999999", 4, "whole number"),
                Arguments.of(CLEAN + "A,Cup,5,EUR", 4, "stock is empty"),
                Arguments.of(CLEAN + "A,Cup,5,EURO,1", 4, "ISO 4217"),
                Arguments.of(CLEAN + "\n007,Cup,5,EUR,1", 5, "also in row 2"),
                Arguments.of(CLEAN + "4.00638E+12,Cup,5,EUR,1", 4, "rounded"),
                Arguments.of(CLEAN + "A,#REF!,5,EUR,1", 4, "formula"),
                Arguments.of(CLEAN + "A,Cup,5,EUR,1,299", 4, "more cells"),
                Arguments.of("sku,name,currency,stock,price,description\nA,Cup,EUR,1,12,50,", 2, "more cells"),
                Arguments.of(HEADER + "A,\"Two\nlines\",5,EUR,1\nB,\"Cup,5,EUR,1\n", 3, "not closed"),
                Arguments.of(CLEAN + ",".repeat(20_000), 4, "over 16384 cells"),
                Arguments.of(
                        CLEAN + "A,Cup,5,EUR,1" + (",7".repeat(9000) + ",\"\r\"").repeat(2), 4, "over 16384 cells"));
    }

    @ParameterizedTest
    @MethodSource("faulty")
    void aFaultIsNamedWithItsRow(String text, int row, String cause) {
        assertThat(faults(text)).singleElement().satisfies(fault -> {
            assertThat(fault.row()).isEqualTo(row);
            assertThat(fault.cause()).contains(cause);
        });
    }

    @ParameterizedTest
    @ValueSource(strings = {"\"\r\"", "\"\n\"", " \"\r\n\" ", "5\",\"\n\""})
    void aRowOfMillionsOfCellsIsRefusedWhateverBreaksItUp(String cell) {
        String text = CLEAN + "A,Cup,5,EUR,1" + (",7".repeat(9000) + "," + cell).repeat(400);

        aFaultIsNamedWithItsRow(text, 4, "over 1000000 characters");
    }

    @Test
    void theLimitsAreForEachRowAndCountNoQuotedSeparator() {
        String notes = ",\"" + "a,".repeat(300_000) + "\"\n";

        assertThat(products("sku,name,price,currency,stock,notes\nA,Cup,5,EUR,1" + notes + "B,Pot,5,EUR,1" + notes))
                .extracting(NewProduct::sku)
                .containsExactly("A", "B");
    }

    @ParameterizedTest
    @CsvSource({
        "1.250,KWD,1250",
        "0.29,USD,29",
        "3.990E+01,ＥＵＲ,3990",
        ".5,USD,50",
        "12.5000,EUR,1250",
        "1200.00,JPY,1200",
        "CHF 7,CHF,700",
        "'\"¥1,980\"',JPY,1980",
        "'\"\\1,980\"',JPY,1980",
        "1980円,JPY,1980",
        "'\"￦13,000\"',KRW,13000",
        "250.000 ₫,VND,250000",
        "$12.990,CLP,12990",
        "kr. 12.50,DKK,1250"
    })
    void aPriceTakesItsCurrencysMinorDigits(String price, String currency, long minor) {
        assertThat(products(HEADER + "A,Cup," + price + "," + currency + ",1")
                        .get(0)
                        .priceMinor())
                .isEqualTo(minor);
    }

    @Test
    void theMerchantCanSettleWhatHasTwoReadings() {
        byte[] file = "sku;name;price;currency;stock\nA;Pot;7.250;BHD;5".getBytes(UTF_8);

        assertThat(Stream.of(DecimalMark.POINT, DecimalMark.COMMA)
                        .map(mark -> products(file, UTF_8, new ImportOptions(null, mark, false))
                                .getFirst()
                                .priceMinor()))
                .containsExactly(7250L, 7_250_000L);
    }

    @ParameterizedTest
    @CsvSource({
        "UTF-16BE,UTF-8,Żuraw",
        "UTF-16LE,windows-1252,Żuraw",
        "x-mswin-936,GB2312,喆记茶壶 €",
        "windows-1252,ISO-8859-1,Œuf – 5 €",
        "windows-31j,Shift_JIS,①髙級箸",
        "x-windows-949,EUC-KR,똠방"
    })
    void textIsReadAsWindowsWritesIt(String written, String named, String name) {
        String text = (written.startsWith("UTF") ? "\uFEFF" : "") + HEADER + "A," + name + ",5,EUR,1";

        assertThat(products(text.getBytes(Charset.forName(written)), Charset.forName(named), ImportOptions.NONE))
                .extracting(NewProduct::name)
                .containsExactly(name);
    }

    @Test
    void aWorkbooksNumberIsWhatItsCellShows() {
        byte[] workbook = Workbooks.of(List.of(
                List.of("Spring list"),
                List.of("SKU", "Name", "Price", "Currency", "Stock"),
                List.of("#7@000", "Kettle", "#19.899999999999999", "EUR", "#1200@#,##0"),
                List.of("#4.006000000024E12", "Pot", "#10.8252@#,##0.00 [$€-407]", "EUR", "#3", "a remark"),
                List.of("0042", "Dallah", "#7.125", "BHD", "5")));

        assertThat(products(workbook, UTF_8, ImportOptions.NONE))
                .containsExactly(
                        new NewProduct("007", "Kettle", "", 1990, "EUR", 1200),
                        new NewProduct("4006000000024", "Pot", "", 1083, "EUR", 3),
                        new NewProduct("0042", "Dallah", "", 7125, "BHD", 5));
    }

    static Stream<Arguments> faultyWorkbooks() {
        List<String> header = List.of("sku", "name", "price", "currency", "stock");
        byte[] whole = Workbooks.of(List.of(header));
        return Stream.of(
                Arguments.of(
                        Workbooks.of(List.of(header, List.of("A", "Cup", "#46000@d-mmm", "EUR", "#1"))),
                        "not a plain number"),
                Arguments.of(Workbooks.of(List.of(header, List.of("#9.4001E21", "Cup", "#1", "EUR", "#1"))), "rounded"),
                Arguments.of(Arrays.copyOf(whole, whole.length / 2), "damaged"),
                Arguments.of(HexFormat.of().parseHex("d0cf11e0a1b11ae100"), "old .xls"),
                Arguments.of(Workbooks.withSheetData("<row><c r='ZZZZZZ1'/></row>", List.of()), "over 16384 cells"),
                Arguments.of(
                        Workbooks.zip(Map.of("xl/sharedStrings.xml", " ".repeat(33 << 20))),
                        "too large once unpacked"));
    }

    @ParameterizedTest
    @MethodSource("faultyWorkbooks")
    void aFaultyWorkbookIsRefusedWithTheCause(byte[] workbook, String cause) {
        assertThat(catchThrowableOfType(Refusal.class, () -> products(workbook, UTF_8, ImportOptions.NONE))
                        .problem()
                        .detail())
                .contains(cause);
    }

    @ParameterizedTest
    @ValueSource(strings = {"en-US", "ar-EG", "fr-CA", "ja-JP", "da-DK"})
    void theTableOfSignsHasWhatThisJdkWrites(String tag) {
        assertThat(Currency.getAvailableCurrencies())
                .allMatch(currency -> CurrencySigns.standsFor(
                        CurrencySignsTable.sign(currency, Locale.forLanguageTag(tag)), currency));
    }

    /** The edges, and amounts of every length. */
    private static LongStream amounts() {
        long seed = Long.getLong("seed", 3);
        System.out.println("Amounts from -Dseed=" + seed);
        Random random = new Random(seed);
        return LongStream.concat(
                LongStream.of(0, 1, 99, 100, 99_999, 100_000, MAX_MINOR - 1, MAX_MINOR),
                LongStream.generate(() -> random.nextLong(MAX_MINOR) >> random.nextInt(36))
                        .limit(300));
    }

    @Test
    void moneyAsALocaleFormatsItIsReadExactly() {
        amounts().forEach(ProductFileTest::isReadInEveryLocale);
    }

    private static void isReadInEveryLocale(long minor) {
        Currency euro = Currency.getInstance("EUR");
        for (String tag : List.of("en-US", "de-DE", "fr-FR", "de-CH", "en-IN", "zh-CN", "nl-NL", "pt-BR")) {
            NumberFormat format = NumberFormat.getCurrencyInstance(Locale.forLanguageTag(tag));
            format.setCurrency(euro);
            String cell = format.format(BigDecimal.valueOf(minor, 2));
            assertThat(Amounts.priceMinor(cell, euro, null)).as(cell).isEqualTo(minor);
        }
    }
}
