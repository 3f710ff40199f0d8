package io.seckill.model.sale;

import io.seckill.model.Doc;

/** A sale's access as staff see it, with its codes. */
public record AccessSummary(
        SaleAccess access,
        @Doc("The length of its guest list") int guests) {}
