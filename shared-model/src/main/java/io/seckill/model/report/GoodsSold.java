package io.seckill.model.report;

import io.seckill.model.Doc;
import java.util.List;

public record GoodsSold(@Doc("By name") List<ArticleSold> items) {}
