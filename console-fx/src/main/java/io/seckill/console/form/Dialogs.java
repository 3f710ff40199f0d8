package io.seckill.console.form;

import io.seckill.console.work.Failure;

/** How a view model speaks to the user. */
public interface Dialogs {
    void show(Form form);

    /** A passing word that something worked. */
    void inform(String message);

    void complain(Failure failure);

    /** Shows text that can be copied, such as a secret that is given out once. */
    void reveal(String title, String explanation, String text);
}
