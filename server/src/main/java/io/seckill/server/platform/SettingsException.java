package io.seckill.server.platform;

/** A setting is missing or wrong; the message names it. */
public final class SettingsException extends RuntimeException {
    private static final long serialVersionUID = 1;

    public SettingsException(String name, String fault) {
        super(name + ": " + fault);
    }
}
