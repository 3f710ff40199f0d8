package io.seckill.server.catalog;

import io.seckill.model.product.Product;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** What tells a variant from its article's others. */
record Options(String size, String colour) {
    static final Options NONE = new Options("", "");

    private static final Pattern SIZE =
            Pattern.compile("(?iu)size|grö(ß|ss)e|taille|talla|taglia|tamanho|maat|尺码|尺寸|サイズ|사이즈");
    private static final Pattern COLOUR = Pattern.compile("(?iu)colou?r|farbe|couleur|kleur|^cor$|颜色|カラー|色|색상");

    /** From a shop's own options, each a name and a value. Those that are neither size nor colour take whichever is free. */
    static Options of(List<Map.Entry<String, String>> named) {
        List<Map.Entry<String, String>> rest = new ArrayList<>(named);
        rest.removeIf(option -> option.getValue().isEmpty());
        String size = take(rest, SIZE);
        String colour = take(rest, COLOUR);
        if (size.isEmpty() && !rest.isEmpty()) {
            size = rest.removeFirst().getValue();
        }
        for (Map.Entry<String, String> option : rest) {
            colour = Product.option(colour, option.getValue());
        }
        return checked(size, colour);
    }

    static Options checked(String size, String colour) {
        Options options = new Options(Fields.option("size", size), Fields.option("colour", colour));
        Fields.checkOptions(options.size, options.colour);
        return options;
    }

    private static String take(List<Map.Entry<String, String>> options, Pattern name) {
        for (int i = 0; i < options.size(); i++) {
            if (name.matcher(options.get(i).getKey()).find()) {
                return options.remove(i).getValue();
            }
        }
        return "";
    }

    String label() {
        return Product.option(size, colour);
    }
}
