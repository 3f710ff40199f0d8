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
        if (e instanceof ApiException refusal) {
            Problem problem = refusal.problem();
            // The server explains itself in English, so another language gets the reason's title in front.
            String title =
                    Messages.translation(problem.code()).map(text -> text + "：").orElse("");
            return new Failure(title + problem.detail(), problem, false);
        }
        if (e instanceof UncheckedIOException) {
            return new Failure(tr("The server cannot be reached."), null, true);
        }
        if (e instanceof AccessDeniedException denied) {
            return new Failure(tr("No permission to use %s.", String.valueOf(denied.getFile())), null, false);
        }
        if (e instanceof NoSuchFileException missing) {
            return new Failure(tr("%s does not exist.", String.valueOf(missing.getFile())), null, false);
        }
        return new Failure(requireNonNullElse(e.getMessage(), e.toString()), null, false);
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
