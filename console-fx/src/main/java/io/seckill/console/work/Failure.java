package io.seckill.console.work;

import static io.seckill.console.text.Messages.tr;
import static java.util.Objects.requireNonNullElse;

import io.seckill.console.text.Messages;
import io.seckill.model.ErrorCode;
import io.seckill.model.Problem;
import io.seckill.model.client.ApiException;
import java.io.UncheckedIOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.NoSuchFileException;
import org.jspecify.annotations.Nullable;

/** Why a job failed, in words for the user. */
public record Failure(String message, @Nullable Problem problem, boolean unreachable) {

    static Failure of(Exception e) {
        return switch (e) {
            case ApiException refusal -> of(refusal.problem());
            case UncheckedIOException _ -> new Failure(tr("The server cannot be reached."), null, true);
            case AccessDeniedException denied ->
                new Failure(tr("No permission to use %s.", String.valueOf(denied.getFile())), null, false);
            case NoSuchFileException missing ->
                new Failure(tr("%s does not exist.", String.valueOf(missing.getFile())), null, false);
            default -> new Failure(requireNonNullElse(e.getMessage(), e.toString()), null, false);
        };
    }

    /** The server explains itself in English, so another language gets the reason's title in front. */
    private static Failure of(Problem problem) {
        String title =
                Messages.translation(problem.code()).map(text -> text + "：").orElse("");
        return new Failure(title + problem.detail(), problem, false);
    }

    /** The field that the server refused, without the index of an item in it. */
    public @Nullable String fieldId() {
        return problem == null || problem.field() == null
                ? null
                : problem.field().replaceFirst("\\[\\d+]$", "");
    }

    /** The message without the API's name for the field, which the user has never seen. */
    public String besideField() {
        return problem == null ? message : message.replace(problem.field() + " must ", "Must ");
    }

    public boolean is(ErrorCode code) {
        return problem != null && problem.code() == code;
    }
}
