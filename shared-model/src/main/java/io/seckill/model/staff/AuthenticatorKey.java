package io.seckill.model.staff;

import io.seckill.model.Doc;

/** A new TOTP key. Nothing is stored until it comes back with a code. */
public record AuthenticatorKey(
        @Doc("In Base32") String secret,
        @Doc("An otpauth: URI, for a QR code") String uri) {}
