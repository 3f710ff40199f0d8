package io.seckill.server.spreadsheet;

import java.nio.charset.Charset;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A file's header, and the grid in which it was found. Whatever is above it is a title. */
record Header(Grid grid, int row, List<String> names, List<String> keys) {
    private static final Pattern FIGURE = Pattern.compile("[^\\p{L}]*");

    /** The first row that names every required column, or else the one that looks most like a header. */
    static <C extends Enum<C> & Column> Header find(
            byte[] bytes, Charset charset, Class<C> type, Map<C, String> chosen) {
        List<Grid> grids = WorkbookGrid.isWorkbook(bytes)
                ? WorkbookGrid.visibleSheets(bytes)
                : TextGrid.underEachSeparator(bytes, charset);
        Header best = null;
        long bestScore = 0;
        for (Grid grid : grids) {
            for (Cells cells : grid.top()) {
                List<String> names = cells.texts().stream().map(Texts::trim).toList();
                Header candidate = new Header(
                        grid,
                        cells.number(),
                        names,
                        names.stream().map(Texts::key).toList());
                Set<C> found = candidate.positions(type, chosen).keySet();
                if (found.size() > 1
                        && Stream.of(type.getEnumConstants())
                                .allMatch(column -> !column.required() || found.contains(column))) {
                    return candidate;
                }
                long score = 2L * found.size()
                        + names.stream()
                                .filter(name -> !FIGURE.matcher(name).matches())
                                .count();
                if (score > bestScore) {
                    best = candidate;
                    bestScore = score;
                }
            }
        }
        if (best == null) {
            throw Faults.single(
                    1, null, "the file is empty, or has no header in its first " + Grid.MAX_HEADER_ROW + " rows");
        }
        return best;
    }

    /** A header that was chosen for one column is guessed for no other. */
    <C extends Enum<C> & Column> Map<C, Integer> positions(Class<C> type, Map<C, String> chosen) {
        Map<C, Integer> positions = new EnumMap<>(type);
        chosen.forEach((column, name) -> positions.put(column, position(name)));
        for (C column : type.getEnumConstants()) {
            column.names().stream()
                    .map(this::position)
                    .filter(position -> position >= 0 && !positions.containsValue(position))
                    .findFirst()
                    .ifPresent(position -> positions.putIfAbsent(column, position));
        }
        positions.values().removeIf(position -> position < 0);
        return positions;
    }

    /** -1 for a name that it lacks. */
    int position(String name) {
        return name.isEmpty() ? -1 : keys.indexOf(Texts.key(name));
    }

    /** The cells up to the last one with a name; spreadsheets pad rows beyond it. */
    int width() {
        int width = names.size();
        while (names.get(width - 1).isEmpty()) {
            width--;
        }
        return width;
    }
}
