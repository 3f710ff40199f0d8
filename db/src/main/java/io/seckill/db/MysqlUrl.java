package io.seckill.db;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import java.net.URI;
import java.net.URLDecoder;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * A setting of the form {@code mysql://user:password@host:port/database?tls=off}, as the JDBC driver wants it. TLS is
 * verified unless {@code tls=off}; any other parameter goes to the driver as it is.
 */
public record MysqlUrl(String jdbcUrl, String user, String password) {

    public static MysqlUrl parse(String url) {
        URI uri = URI.create(url);
        String authority = uri.getRawAuthority();
        String path = uri.getRawPath();
        if (!"mysql".equals(uri.getScheme())
                || authority == null
                || !authority.contains("@")
                || path == null
                || path.length() < 2) {
            throw new IllegalArgumentException("expected mysql://user:password@host:port/database");
        }
        int at = authority.lastIndexOf('@');
        String[] account = authority.substring(0, at).split(":", 2);
        List<String> parameters = new ArrayList<>(
                List.of(requireNonNullElse(uri.getRawQuery(), "").split("&")));
        parameters.remove("");
        if (parameters.remove("tls=off")) {
            parameters.add("sslMode=disable&allowPublicKeyRetrieval=true");
        } else if (parameters.stream().noneMatch(parameter -> parameter.startsWith("sslMode="))) {
            parameters.add("sslMode=verify-full");
        }
        return new MysqlUrl(
                "jdbc:mariadb://" + authority.substring(at + 1) + path + "?" + String.join("&", parameters),
                decode(account[0]),
                account.length > 1 ? decode(account[1]) : "");
    }

    public MysqlUrl trusting(Path authorities) {
        return new MysqlUrl(jdbcUrl + "&serverSslCert=" + authorities.toAbsolutePath(), user, password);
    }

    private static String decode(String part) {
        return URLDecoder.decode(part.replace("+", "%2B"), UTF_8);
    }

    /** Without the password, so that it can be logged. */
    @Override
    public String toString() {
        return jdbcUrl.substring(0, jdbcUrl.indexOf('?')).replace("jdbc:mariadb", "mysql");
    }
}
