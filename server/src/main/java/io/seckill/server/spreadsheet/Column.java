package io.seckill.server.spreadsheet;

import java.util.List;

/** Something that an import reads from each row. An enum implements it. */
public interface Column {
    boolean required();

    /** The headers that it is known by, the likeliest first. Case, spaces and underscores do not count. */
    List<String> names();
}
