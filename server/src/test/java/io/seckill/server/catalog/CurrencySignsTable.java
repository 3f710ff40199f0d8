package io.seckill.server.catalog;

import java.text.Normalizer;
import java.util.Comparator;
import java.util.Currency;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Prints {@code currency-signs.tsv} anew, for a JDK with newer locales. It runs as a source file. */
final class CurrencySignsTable {
    private CurrencySignsTable() {}

    static void main() {
        System.out.println(
                "# Each currency's signs in the JDK's locales, whose data is the Unicode CLDR's. Printed by CurrencySignsTable.");
        Currency.availableCurrencies()
                .sorted(Comparator.comparing(Currency::getCurrencyCode))
                .map(CurrencySignsTable::line)
                .filter(line -> line.contains("\t"))
                .forEach(System.out::println);
    }

    private static String line(Currency currency) {
        return Stream.concat(
                        Stream.of(currency.getCurrencyCode()),
                        Locale.availableLocales()
                                .map(locale -> sign(currency, locale))
                                .sorted())
                .distinct()
                .collect(Collectors.joining("\t"));
    }

    static String sign(Currency currency, Locale locale) {
        return Normalizer.normalize(currency.getSymbol(locale), Normalizer.Form.NFKC)
                .replaceAll("\\p{Cf}", "")
                .strip();
    }
}
