package io.seckill.model.report;

import io.seckill.model.Doc;
import java.util.List;

/** The shop's money over a range of days. Each payment, refund and lost dispute counts on the day that it happened. */
public record Accounts(
        String from,
        String to,
        @Doc("The shop's, in which the days begin and end") String timeZone,
        @Doc("One for each currency") List<AccountsLine> totals,

        @Doc("One for each day and currency in which money moved, oldest first")
        List<AccountsLine> days) {}
