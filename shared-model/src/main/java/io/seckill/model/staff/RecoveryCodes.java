package io.seckill.model.staff;

import io.seckill.model.Doc;
import java.util.List;

public record RecoveryCodes(
        @Doc("Each stands in for the authenticator once. They are not shown again")
        List<String> codes) {}
