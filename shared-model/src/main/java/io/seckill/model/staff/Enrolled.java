package io.seckill.model.staff;

import io.seckill.model.Doc;
import io.seckill.model.Session;

public record Enrolled(
        RecoveryCodes recovery,

        @Doc("In place of the member's sessions, which have all ended")
        Session session) {}
