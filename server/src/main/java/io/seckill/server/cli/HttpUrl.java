package io.seckill.server.cli;

import java.net.URI;
import java.net.URISyntaxException;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** Reads the address of a server from the command line. */
final class HttpUrl implements ITypeConverter<URI> {
    @Override
    public URI convert(String text) throws URISyntaxException {
        URI url = text.matches("https?://\\S+") ? new URI(text) : null;
        if (url == null || url.getHost() == null) {
            throw new TypeConversionException("expected an address such as http://127.0.0.1:8080, not " + text);
        }
        return url;
    }
}
