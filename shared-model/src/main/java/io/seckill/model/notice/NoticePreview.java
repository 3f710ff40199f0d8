package io.seckill.model.notice;

/** A notice about an invented order, as this shop would write it. */
public record NoticePreview(String subject, String text, String html, String sms) {}
