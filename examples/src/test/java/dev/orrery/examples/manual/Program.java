package dev.orrery.examples.manual;

import dev.orrery.examples.manual.Page.Block;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.joml.Matrix4x3fc;

/**
 * A Java block as a source file, in which each line has the number that it has on the page.
 *
 * <p>A block is statements that stand alone, after any imports. One with imports gets no others, and one with nothing
 * else gives them to the rest of its page. Until then, a block sees all of Orrery and JOML.
 *
 * <p>A declaration states its result in a comment: a number, as in {@code int count = ...; // 2,224}, or the translation
 * of a matrix, as in {@code Matrix4x3f matrix = ...; // at (10, 5, 0)}.
 *
 * <p>A path that begins with {@code examples/} is found from the root of the project, where a reader would run the block.
 */
record Program(Block block, String imports) {
    private static final String JDK_IMPORTS = """
            import java.io.*; import java.nio.*; import java.nio.file.*; import java.time.*; import java.util.*; \
            import java.util.concurrent.*; import java.util.concurrent.atomic.*; import java.util.function.*; \
            import java.util.stream.*;""";
    private static final Pattern STATED = Pattern.compile("(?<code>\\s*\\w+ (?<variable>\\w+) = .*;)\\s*// "
            + "(?<result>-?\\d[\\d,.]*|(at|translation) \\(-?[\\d.]+, -?[\\d.]+, -?[\\d.]+\\))");
    private static final Pattern NUMBER = Pattern.compile("-?\\d[\\d.]*");

    static List<Program> of(Page page, String libraryImports) {
        List<Program> programs = new ArrayList<>();
        String imports = libraryImports;
        for (Block block : page.blocks()) {
            if (block.language().equals("java")) {
                List<String> own = block.lines().stream()
                        .filter(Program::isImport)
                        .map(line -> line.replaceFirst("//.*", ""))
                        .toList();
                programs.add(new Program(block, own.isEmpty() ? imports : ""));
                if (block.lines().stream().allMatch(line -> line.isBlank() || isImport(line))) {
                    imports = String.join("", own);
                }
            }
        }
        return programs;
    }

    /** Returns a class whose method {@code run} reports each stated variable, with the index of its line. */
    String source(String className) {
        StringBuilder source = new StringBuilder(JDK_IMPORTS + imports + "\n".repeat(block.firstLine() - 1));
        List<String> lines = block.lines();
        int start = 0;
        for (int index = 0; index < lines.size(); index++) {
            start = isImport(lines.get(index)) ? index + 1 : start;
        }
        lines.subList(0, start).forEach(line -> source.append(line).append('\n'));
        source.append("public class " + className + " {")
                .append("public static void run(BiConsumer<Integer, Object> $result) throws Exception {");
        for (int index = start; index < lines.size(); index++) {
            Matcher stated = STATED.matcher(lines.get(index));
            source.append(
                            stated.matches()
                                    ? stated.replaceFirst("${code} \\$result.accept(" + index + ", ${variable});")
                                    : lines.get(index))
                    .append('\n');
        }
        return (source + "}}")
                .replace("Path.of(\"examples/", "Path.of(System.getProperty(\"orrery.root\", \"..\"), \"examples/");
    }

    /** Returns the numbers that the comments state, by the index of their line. */
    Map<Integer, List<Double>> statedResults() {
        Map<Integer, List<Double>> results = new TreeMap<>();
        for (int index = 0; index < block.lines().size(); index++) {
            Matcher stated = STATED.matcher(block.lines().get(index));
            if (stated.matches()) {
                String result = stated.group("result").replaceAll(",(?=\\d)", "");
                results.put(
                        index,
                        NUMBER.matcher(result)
                                .results()
                                .map(number -> Double.valueOf(number.group()))
                                .toList());
            }
        }
        return results;
    }

    /** Returns a variable's value in the form of a stated result. */
    static List<Double> numbersOf(Object value) {
        Stream<Number> numbers = value instanceof Matrix4x3fc matrix
                ? Stream.of(matrix.m30(), matrix.m31(), matrix.m32())
                : Stream.of((Number) value);
        return numbers.map(Number::doubleValue).toList();
    }

    private static boolean isImport(String line) {
        return line.startsWith("import ");
    }
}
