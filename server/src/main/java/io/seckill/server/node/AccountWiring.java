package io.seckill.server.node;

/** Sign-up, sign-in, staff, captchas and paths. */
final class AccountWiring {
    private AccountWiring() {}

    static void install(Core core) {}
}
