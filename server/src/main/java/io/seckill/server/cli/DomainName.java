package io.seckill.server.cli;

import io.seckill.server.acme.Domain;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** Reads the value of {@code --domain}. */
final class DomainName implements ITypeConverter<Domain> {
    static final String TERMS = "You thereby accept the terms of the certificate authority: Let's Encrypt"
            + " (https://letsencrypt.org/repository/), or the one that SECKILL_ACME_URL names.";

    @Override
    public Domain convert(String typed) {
        try {
            return Domain.parse(typed);
        } catch (IllegalArgumentException e) {
            throw new TypeConversionException(e.getMessage());
        }
    }
}
