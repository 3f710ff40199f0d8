import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.xpath.XPathConstants;
import javax.xml.xpath.XPathFactory;
import org.w3c.dom.Document;
import org.w3c.dom.NodeList;

/**
 * Writes the release's third-party notices, from the libraries that Maven resolved for each program. A library whose
 * licence has no text, in its jar or here, fails the build.
 *
 * <p>Arguments: the checkout, Maven's local repository, and the file to write.
 */
final class Notices {
    private static final List<String> PROGRAMS = List.of("server", "console-fx", "load-sim");
    private static final String SCRIPTS = "server/src/main/resources/io/seckill/server/storefront/vendor";
    private static final Pattern LEGAL_FILE = Pattern.compile("(?i)licen[cs]e|notice|copying");

    /** For a jar that carries no text. Where a library offers a choice, the first that fits is taken. */
    private static final List<Map.Entry<String, String>> STANDARD_TEXTS = List.of(
            Map.entry(".*Apache.*2.*|AP?L ?2.*", "LICENSE"),
            Map.entry(".*\\bMIT\\b.*", "dist/licences/MIT.txt"),
            Map.entry(".*BSD.*3.*|The BSD License", "dist/licences/BSD-3-Clause.txt"),
            Map.entry("Mozilla.*2\\.0", "dist/licences/MPL-2.0.txt"),
            Map.entry("LGPL-2\\.1.*|GNU Lesser General Public License", "dist/licences/LGPL-2.1.txt"),
            Map.entry("GPLv2\\+CE", "dist/licences/GPL-2.0-with-classpath-exception.txt"));

    /** One version of an artifact. It has a jar for each platform's native code. */
    private record Library(Set<Path> jars, Set<String> programs) {}

    private final Path checkout;
    private final Path repository;
    private final StringBuilder entries = new StringBuilder();
    private final Map<String, Integer> numbersByText = new LinkedHashMap<>();

    private Notices(Path checkout, Path repository) {
        this.checkout = checkout;
        this.repository = repository;
    }

    static void main(String[] arguments) throws Exception {
        Notices notices = new Notices(Path.of(arguments[0]), Path.of(arguments[1]));
        for (Map.Entry<Path, Library> library : notices.librariesByFolder().entrySet()) {
            notices.addLibrary(library.getKey(), library.getValue());
        }
        notices.addScripts();
        Path file = Path.of(arguments[2]);
        Files.createDirectories(file.getParent());
        Files.writeString(file, notices.text());
    }

    private Map<Path, Library> librariesByFolder() throws IOException {
        Map<Path, Library> libraries = new TreeMap<>();
        for (String program : PROGRAMS) {
            String classPath = Files.readString(checkout.resolve(program + "/target/third-party.classpath"));
            for (String entry : classPath.strip().split(File.pathSeparator)) {
                Path jar = Path.of(entry);
                Library library =
                        libraries.computeIfAbsent(jar.getParent(), _ -> new Library(new TreeSet<>(), new TreeSet<>()));
                library.jars.add(jar);
                library.programs.add(program);
            }
        }
        return libraries;
    }

    private void addLibrary(Path folder, Library library) throws Exception {
        String group = repository.relativize(folder.getParent().getParent()).toString();
        String name = group.replace(File.separatorChar, '.') + ":"
                + folder.getParent().getFileName() + ":" + folder.getFileName();
        List<String> licences = inherited(folder, "licenses/license/name");
        Map<String, String> texts = new TreeMap<>();
        for (Path jar : library.jars) {
            texts.putAll(legalFiles(jar));
        }
        Optional<String> standard = STANDARD_TEXTS.stream()
                .filter(known -> licences.stream().anyMatch(licence -> licence.matches(known.getKey())))
                .map(Map.Entry::getValue)
                .findFirst();
        // A jar's own files may be only those of what it has bundled in turn.
        if (standard.isPresent()) {
            texts.put("standard text", Files.readString(checkout.resolve(standard.get())));
        } else if (texts.keySet().stream().noneMatch(file -> file.matches("(?i).*licen[cs]e.*"))) {
            throw new IllegalStateException("No text for the licence of " + name + ": " + licences);
        }
        entries.append('\n').append(name).append('\n');
        line("Used by", library.programs);
        line("Licence", licences);
        line("Authors", inherited(folder, "organization/name | /project/developers/developer/name"));
        line(
                "Source",
                inherited(folder, "scm/url | /project/url").stream()
                        .filter(url -> !url.contains("${"))
                        .toList());
        cite(texts);
    }

    private static Map<String, String> legalFiles(Path jar) throws IOException {
        Map<String, String> texts = new TreeMap<>();
        try (ZipFile zip = new ZipFile(jar.toFile())) {
            for (ZipEntry entry : zip.stream().toList()) {
                String name = entry.getName();
                if (!entry.isDirectory()
                        && !name.endsWith(".class")
                        && LEGAL_FILE.matcher(name).find()) {
                    texts.put(name, new String(zip.getInputStream(entry).readAllBytes(), StandardCharsets.UTF_8));
                }
            }
        }
        return texts;
    }

    /** What the POM in this folder of the repository has at a path, or else its nearest parent. */
    private List<String> inherited(Path folder, String path) throws Exception {
        Path file = folder.resolve(folder.getParent().getFileName() + "-" + folder.getFileName() + ".pom");
        Document pom = DocumentBuilderFactory.newInstance().newDocumentBuilder().parse(file.toFile());
        List<String> own = values(pom, path);
        if (!own.isEmpty() || values(pom, "parent").isEmpty()) {
            return own;
        }
        return inherited(
                repository
                        .resolve(values(pom, "parent/groupId").getFirst().replace('.', '/'))
                        .resolve(values(pom, "parent/artifactId").getFirst())
                        .resolve(values(pom, "parent/version").getFirst()),
                path);
    }

    private static List<String> values(Document pom, String path) throws Exception {
        NodeList nodes = (NodeList)
                XPathFactory.newInstance().newXPath().evaluate("/project/" + path, pom, XPathConstants.NODESET);
        return IntStream.range(0, nodes.getLength())
                .mapToObj(i -> nodes.item(i).getTextContent().strip())
                .distinct()
                .toList();
    }

    private void addScripts() throws IOException {
        try (Stream<Path> folders = Files.list(checkout.resolve(SCRIPTS))) {
            for (Path folder : folders.sorted().toList()) {
                entries.append('\n').append(folder.getFileName()).append('\n');
                line("Used by", List.of("the storefront"));
                line("Source", Files.readAllLines(folder.resolve("README.md")).subList(0, 1));
                cite(Map.of("LICENSE.txt", Files.readString(folder.resolve("LICENSE.txt"))));
            }
        }
    }

    private void cite(Map<String, String> textsByName) {
        List<String> citations = new ArrayList<>();
        textsByName.forEach((name, text) -> {
            String plain = text.replace("\r", "").strip();
            citations.add(name + " [" + numbersByText.computeIfAbsent(plain, _ -> numbersByText.size() + 1) + "]");
        });
        line("Texts", citations);
    }

    private void line(String label, Collection<String> values) {
        if (!values.isEmpty()) {
            entries.append("  %-8s %s\n".formatted(label, String.join("; ", values)));
        }
    }

    private String text() {
        StringBuilder text = new StringBuilder("""
                Third-party notices

                Seckill comes with the unchanged libraries and scripts below. The numbers refer to the licences and notices
                that follow the list. Each library's source is also on Maven Central, under its name here.
                A package with a Java runtime has that runtime's notices in its folder "legal".
                """).append(entries);
        numbersByText.forEach(
                (body, number) -> text.append("\n\n======== [%d] ========\n\n%s\n".formatted(number, body)));
        return text.toString();
    }
}
