package dev.orrery.examples.manual;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Follows the relative links of pages, to files and to headings. */
final class Links {
    private static final Pattern TARGET = Pattern.compile("(?:]\\(|^\\[[^]]+]:\\s*|\\b(?:src|href)=\")([^\\s)\"]+)");

    private Links() {}

    static List<String> problems(Path root, List<Page> pages) throws IOException {
        List<String> problems = new ArrayList<>();
        for (Page page : pages) {
            for (int index = 0; index < page.prose().size(); index++) {
                Matcher link = TARGET.matcher(page.prose().get(index).replaceAll("`[^`]*`", ""));
                while (link.find()) {
                    String start = page.name() + ":" + (index + 1) + ": " + link.group(1) + " ";
                    follow(root, page, link.group(1)).ifPresent(fault -> problems.add(start + fault));
                }
            }
        }
        return problems;
    }

    private static Optional<String> follow(Path root, Page page, String target) throws IOException {
        URI uri = URI.create(target);
        if (uri.isAbsolute()) {
            return Optional.empty();
        }
        Path file = uri.getPath().isEmpty()
                ? page.file()
                : page.file().resolveSibling(uri.getPath()).normalize();
        if (!file.startsWith(root) || !Files.exists(file)) {
            return Optional.of("leads to no file of the project.");
        }
        if (uri.getFragment() != null
                && Page.isMarkdown(file)
                && !anchors(Page.read(root, file)).contains(uri.getFragment())) {
            return Optional.of("leads to no heading.");
        }
        return Optional.empty();
    }

    /** Names headings as GitHub does. */
    private static Set<String> anchors(Page page) {
        Set<String> anchors = new HashSet<>();
        for (String line : page.prose()) {
            if (line.matches("#{1,6} .*")) {
                String name = line.replaceAll("^#+ +|]\\([^)]*\\)", "")
                        .strip()
                        .toLowerCase(Locale.ROOT)
                        .replaceAll("[^\\p{L}\\p{N} _-]", "")
                        .replace(' ', '-');
                String anchor = name;
                for (int repeat = 1; !anchors.add(anchor); repeat++) {
                    anchor = name + "-" + repeat;
                }
            }
        }
        return anchors;
    }
}
