package io.seckill.console.connect;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.URI;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ConnectViewModelTest {
    @ParameterizedTest
    @CsvSource({
        "shop.example, https://shop.example",
        "localhost:8080, http://localhost:8080",
        "127.0.0.1.shop.example, https://127.0.0.1.shop.example",
        "HTTP://shop.example:81/api/, http://shop.example:81",
        "https://admin:secret@shop.example, https://shop.example"
    })
    void anAddressIsSecureByDefaultAndKeepsNoPassword(String typed, URI expected) {
        assertThat(ConnectViewModel.address(typed)).isEqualTo(expected);
    }
}
