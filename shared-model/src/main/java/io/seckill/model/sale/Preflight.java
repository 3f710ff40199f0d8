package io.seckill.model.sale;

import io.seckill.model.Doc;
import java.util.Comparator;
import java.util.List;

/** Whether a sale is ready to sell. */
public record Preflight(
        String saleId,
        @Doc("The worst of the findings' results") Finding.Result result,
        List<Finding> findings) {

    public static Preflight of(String saleId, List<Finding> findings) {
        return new Preflight(
                saleId,
                findings.stream()
                        .map(Finding::result)
                        .max(Comparator.naturalOrder())
                        .orElseThrow(),
                findings);
    }
}
