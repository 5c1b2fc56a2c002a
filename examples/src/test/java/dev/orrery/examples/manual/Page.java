package dev.orrery.examples.manual;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A Markdown page, split into its fenced blocks and the rest.
 *
 * @param name its path, as messages give it
 * @param prose the page's lines, with those of blocks left empty
 */
record Page(Path file, String name, List<String> prose, List<Block> blocks) {
    private static final Pattern OPENING_FENCE = Pattern.compile("([\\s>]*)(`{3,}|~{3,})\\s*([\\w-]*)[^`]*");

    /** A fenced block, whose first line is line {@code firstLine} of its page, counted from one. */
    record Block(String page, int firstLine, String language, List<String> lines) {
        /** Names the page and the line of the block's line with this index. */
        String at(int index) {
            return page + ":" + (firstLine + index);
        }
    }

    /** Reads the pages at any depth of a folder. */
    static List<Page> readFolder(Path root, Path folder) throws IOException {
        List<Page> pages = new ArrayList<>();
        try (Stream<Path> files = Files.walk(folder)) {
            for (Path file : files.filter(Page::isMarkdown).sorted().toList()) {
                pages.add(read(root, file));
            }
        }
        return pages;
    }

    static boolean isMarkdown(Path file) {
        return file.toString().endsWith(".md");
    }

    static Page read(Path root, Path file) throws IOException {
        String name = root.relativize(file).toString().replace('\\', '/');
        List<String> lines = Files.readAllLines(file);
        List<String> prose = new ArrayList<>(lines);
        List<Block> blocks = new ArrayList<>();
        int next = 0;
        while (next < lines.size()) {
            int start = next++;
            Matcher fence = OPENING_FENCE.matcher(lines.get(start));
            if (!fence.matches()) {
                continue;
            }
            String margin = "^[\\s>]{0," + fence.group(1).length() + "}";
            while (next < lines.size() && !lines.get(next).matches("[\\s>]*" + fence.group(2) + "+\\s*")) {
                next++;
            }
            if (next == lines.size()) {
                throw new IllegalArgumentException(name + ":" + (start + 1) + ": this block is never closed.");
            }
            List<String> code = lines.subList(start + 1, next++).stream()
                    .map(line -> line.replaceFirst(margin, ""))
                    .toList();
            blocks.add(new Block(name, start + 2, fence.group(3).toLowerCase(Locale.ROOT), code));
            prose.subList(start, next).replaceAll(line -> "");
        }
        return new Page(file, name, prose, blocks);
    }
}
