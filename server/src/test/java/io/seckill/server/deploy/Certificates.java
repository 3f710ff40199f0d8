package io.seckill.server.deploy;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;

/** A new authority, and a server's certificate from it that is good for the address 127.0.0.1 and no name. */
public record Certificates(Path authority, Path certificate, Path key) {

    public static Certificates generate(Path folder) throws IOException, InterruptedException {
        Files.writeString(Files.createDirectories(folder).resolve("names"), "subjectAltName=IP:127.0.0.1\n");
        String newKey = "req -newkey rsa:2048 -nodes ";
        openssl(folder, newKey + "-x509 -days 2 -subj /CN=authority -keyout ca.key -out ca.pem");
        openssl(folder, newKey + "-subj /CN=service -keyout server.key -out server.csr");
        openssl(
                folder,
                "x509 -req -days 2 -in server.csr -extfile names -CA ca.pem -CAkey ca.key -set_serial 1 -out server.pem");
        return new Certificates(folder.resolve("ca.pem"), folder.resolve("server.pem"), folder.resolve("server.key"));
    }

    private static void openssl(Path folder, String arguments) throws IOException, InterruptedException {
        Process process = new ProcessBuilder(("openssl " + arguments).split(" "))
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .start();
        String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        assertThat(process.waitFor()).as(output).isZero();
    }
}
