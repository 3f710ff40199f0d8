package io.seckill.server.spreadsheet;

import io.seckill.model.ErrorCode;
import io.seckill.model.Problem;
import io.seckill.model.Problem.RowFault;
import io.seckill.server.platform.Refusal;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What is wrong with a file, by row. */
public final class Faults {
    public static final int MAX_LISTED = 1000;

    private final List<RowFault> listed = new ArrayList<>();
    private int count;

    public static Refusal single(int row, @Nullable String column, String cause) {
        Faults faults = new Faults();
        faults.add(row, column, cause);
        return faults.refusal();
    }

    public void add(int row, @Nullable String column, String cause) {
        if (count++ < MAX_LISTED) {
            listed.add(new RowFault(row, column, cause));
        }
    }

    public void add(int row, Problem problem) {
        add(row, problem.field(), problem.detail());
    }

    public int count() {
        return count;
    }

    public boolean any() {
        return count > 0;
    }

    public Refusal refusal() {
        listed.sort(Comparator.comparingInt(RowFault::row));
        RowFault first = listed.get(0);
        String others = count == 1
                ? ""
                : " (and " + (count - 1) + " more" + (count > MAX_LISTED ? "; " + MAX_LISTED + " are listed)" : ")");
        String detail = "Nothing was imported. Row " + first.row() + ": " + first.cause() + others;
        ErrorCode code = ErrorCode.IMPORT_FAILED;
        return new Refusal(new Problem(code.title(), code.status(), code, detail, null, listed), 1);
    }
}
