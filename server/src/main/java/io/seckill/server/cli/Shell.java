package io.seckill.server.cli;

/** For text that people will paste into a shell, or that a shell will read. */
final class Shell {
    private Shell() {}

    /** The launcher as the user typed it, so that a command that we suggest works from where they are. */
    static String launcher() {
        return quote(System.getProperty("seckill.launcher", "./seckill"));
    }

    static boolean isPlain(String word) {
        return word.matches("[\\w:/@.,%=+-]+");
    }

    /** Text from elsewhere, made unable to steer the terminal that shows it. */
    static String printable(String text) {
        return text.replaceAll("\\p{Cc}", " ");
    }

    static String quote(String word) {
        return isPlain(word) ? word : "'" + word.replace("'", "'\\''") + "'";
    }
}
