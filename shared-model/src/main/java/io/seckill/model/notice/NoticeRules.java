package io.seckill.model.notice;

import io.seckill.model.Doc;
import io.seckill.model.Limit;
import io.seckill.model.account.Language;
import java.util.List;

public record NoticeRules(
        @Doc("For staff, and for shoppers whose own is not known")
        Language language,

        SmsNotices smsNotices,

        @Doc("Who is mailed about troubles") @Limit(max = 20)
        List<String> staffEmails) {}
