package io.seckill.db;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class MysqlUrlTest {
    @ParameterizedTest
    @CsvSource({
        "'', sslMode=verify-full",
        "?tls=no, tls=no&sslMode=verify-full",
        "?sslMode=trust, sslMode=trust",
        "?tls=off&a=b, a=b&sslMode=disable&allowPublicKeyRetrieval=true"
    })
    void tlsIsVerifiedUnlessTheUrlSaysOtherwise(String query, String parameters) {
        assertThat(MysqlUrl.parse("mysql://shop:secret@db_1:3306/shop" + query).jdbcUrl())
                .isEqualTo("jdbc:mariadb://db_1:3306/shop?" + parameters);
    }

    @Test
    void aPasswordIsDecodedAndNeverShown() {
        MysqlUrl url = MysqlUrl.parse("mysql://shop:a+b:c%40d%2F@db/shop");

        assertThat(url.password()).isEqualTo("a+b:c@d/");
        assertThat(url).hasToString("mysql://db/shop");
    }

    @ParameterizedTest
    @ValueSource(strings = {"postgres://a:b@db/shop", "mysql://db/shop", "mysql://a:b@db/", "mysql:shop"})
    void anotherFormIsRefused(String url) {
        assertThatIllegalArgumentException().isThrownBy(() -> MysqlUrl.parse(url));
    }
}
