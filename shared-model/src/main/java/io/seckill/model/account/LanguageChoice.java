package io.seckill.model.account;

public record LanguageChoice(Language language) {}
