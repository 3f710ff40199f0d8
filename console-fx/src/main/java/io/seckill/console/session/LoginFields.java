package io.seckill.console.session;

import static io.seckill.console.text.Messages.tr;

import io.seckill.console.form.Entry;
import io.seckill.console.form.Field;
import io.seckill.console.form.Form;
import io.seckill.model.ErrorCode;
import io.seckill.model.StaffSignIn;
import io.seckill.model.client.ApiException;
import java.net.URI;

/** A sign-in form's password, and its field for an authenticator's code, which appears once the server asks for one. */
public final class LoginFields {
    private final Entry<String> password;
    private final Field<String> code;
    private volatile boolean codeWanted;

    public LoginFields(Form form) {
        password = form.password("password", tr("Password"));
        code = codeField(form).shownWhen(() -> codeWanted);
        form.busy().subscribe(() -> form.check());
    }

    public static Field<String> codeField(Form form) {
        return form.text("oneTimePassword", tr("Authenticator code"), "", 64)
                .hint(tr("Six digits, or one of your recovery codes."));
    }

    public Entry<String> password() {
        return password;
    }

    /** Blocks. */
    public Login open(URI server, String username) {
        try {
            return Login.open(server, new StaffSignIn(username, password.value(), code.valueOrNull()));
        } catch (ApiException refused) {
            if (refused.problem().code() == ErrorCode.SECOND_FACTOR_REQUIRED) {
                codeWanted = true;
            }
            throw refused;
        }
    }

    /** For when another account is chosen, which may have no authenticator. */
    public void forgetCode() {
        codeWanted = false;
    }
}
