package io.seckill.server.channel;

import org.jspecify.annotations.Nullable;

/** What a channel carries. */
public sealed interface Message {
    /**
     * One mail.
     *
     * @param id the same at each attempt, so that a mail which arrives twice is known as one
     * @param undoUrl where a mail program may POST to end such mail
     */
    record Mail(
            String id,
            String kind,
            String to,
            String sender,
            String subject,
            String text,
            String html,
            @Nullable String undoUrl)
            implements Message {}

    /** {@code data} is the gateway's, under this {@code type}. */
    record Sms(String id, String type, Record data) implements Message {}
}
