package dev.orrery.examples.manual;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.databind.ObjectMapper;
import de.javagl.jgltf.impl.v2.GlTF;
import dev.orrery.ecs.World;
import dev.orrery.examples.manual.Page.Block;
import dev.orrery.gltf.GltfReader;
import dev.orrery.jobs.JobScheduler;
import dev.orrery.transform.Transforms;
import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.lang.module.ModuleFinder;
import java.lang.reflect.InvocationTargetException;
import java.net.URI;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.tools.DiagnosticCollector;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.ToolProvider;
import org.jctools.queues.MessagePassingQueue;
import org.joml.Matrix4x3f;
import org.jspecify.annotations.Nullable;
import org.lwjgl.Version;
import org.lwjgl.util.meshoptimizer.MeshOptimizer;

/**
 * Compiles the Java blocks of pages in one call, and runs them. The libraries are on the module path, so that a block
 * sees only what they export.
 */
final class Programs {
    private static final List<Path> ORRERY =
            locate(JobScheduler.class, World.class, Transforms.class, GltfReader.class);
    private static final List<Path> DEPENDENCIES = locate(
            Matrix4x3f.class,
            MessagePassingQueue.class,
            Nullable.class,
            GlTF.class,
            ObjectMapper.class,
            JsonParser.class,
            JsonSetter.class,
            MeshOptimizer.class,
            Version.class);

    private final Map<String, Program> byClassName = new LinkedHashMap<>();
    private final List<String> problems = new ArrayList<>();

    private Programs() {}

    /**
     * Returns what is wrong, each starting with its page and line. Nothing runs unless everything compiles.
     *
     * @param outdated the lines, as {@code page:line}, whose stated results are not compared
     */
    static List<String> problems(List<Page> pages, Set<String> outdated, Path folder) throws Exception {
        Programs programs = new Programs();
        String imports = libraryImports();
        for (Page page : pages) {
            page.blocks().forEach(programs::checkLabel);
            for (Program program : Program.of(page, imports)) {
                programs.byClassName.put("Program" + programs.byClassName.size(), program);
            }
        }
        programs.compile(folder);
        if (programs.problems.isEmpty()) {
            programs.runAll(folder, outdated);
        }
        return programs.problems;
    }

    private void checkLabel(Block block) {
        if (block.language().isEmpty() && block.lines().stream().anyMatch(line -> line.matches(".*;\\s*(//.*)?"))) {
            problems.add(block.at(0) + ": this block looks like Java. Label it java, or text if it is not.");
        }
    }

    private void compile(Path folder) throws IOException {
        Map<Path, Block> files = new LinkedHashMap<>();
        for (var entry : byClassName.entrySet()) {
            Path file = folder.resolve(entry.getKey() + ".java");
            files.put(
                    Files.writeString(file, entry.getValue().source(entry.getKey())),
                    entry.getValue().block());
        }
        String modulePath = Stream.concat(ORRERY.stream(), DEPENDENCIES.stream())
                .map(Path::toString)
                .collect(joining(File.pathSeparator));
        List<String> options = new ArrayList<>(List.of("-proc:none", "-Xlint:deprecation,unchecked"));
        options.addAll(List.of("--release", "17", "--module-path", modulePath, "--add-modules", "ALL-MODULE-PATH"));
        options.addAll(List.of("--class-path", folder.toString(), "-d", folder.toString()));

        JavaCompiler javac = ToolProvider.getSystemJavaCompiler();
        DiagnosticCollector<JavaFileObject> diagnostics = new DiagnosticCollector<>();
        try (StandardJavaFileManager manager = javac.getStandardFileManager(diagnostics, Locale.ROOT, UTF_8)) {
            var sources = manager.getJavaFileObjectsFromPaths(files.keySet());
            javac.getTask(null, manager, diagnostics, options, null, sources).call();
            for (var found : diagnostics.getDiagnostics()) {
                // The transform module's optional use of the vector API brings this, whatever a block holds.
                if (!"compiler.warn.incubating.modules".equals(found.getCode())) {
                    Block block = found.getSource() == null ? null : files.get(manager.asPath(found.getSource()));
                    String line = block == null ? "javac" : block.page() + ":" + found.getLineNumber();
                    problems.add(line + ": " + found.getMessage(Locale.ROOT));
                }
            }
        }
    }

    private void runAll(Path folder, Set<String> outdated) throws IOException, ReflectiveOperationException {
        URL[] path = {folder.toUri().toURL()};
        PrintStream out = System.out;
        System.setOut(new PrintStream(OutputStream.nullOutputStream(), false, UTF_8));
        try (URLClassLoader loader = new URLClassLoader(path, getClass().getClassLoader())) {
            for (var entry : byClassName.entrySet()) {
                run(entry.getValue(), loader.loadClass(entry.getKey()), outdated);
            }
        } finally {
            System.setOut(out);
        }
    }

    private void run(Program program, Class<?> compiled, Set<String> outdated) throws ReflectiveOperationException {
        Map<Integer, List<Double>> results = new ConcurrentHashMap<>();
        BiConsumer<Integer, Object> collect = (index, value) -> results.put(index, Program.numbersOf(value));
        try {
            compiled.getMethod("run", BiConsumer.class).invoke(null, collect);
        } catch (InvocationTargetException e) {
            problems.add(program.block().at(0) + ": this program throws " + e.getCause());
            return;
        }
        program.statedResults().forEach((index, stated) -> {
            String line = program.block().at(index);
            List<Double> actual = results.getOrDefault(index, List.of());
            if (!outdated.contains(line) && !agree(stated, actual)) {
                problems.add(line + ": the comment states " + stated + ", but the result is " + actual + ".");
            }
        });
    }

    private static boolean agree(List<Double> stated, List<Double> actual) {
        return stated.size() == actual.size()
                && IntStream.range(0, stated.size()).allMatch(i -> Math.abs(stated.get(i) - actual.get(i)) < 1e-5);
    }

    private static String libraryImports() {
        return ModuleFinder.of(ORRERY.toArray(Path[]::new)).findAll().stream()
                .flatMap(module -> module.descriptor().exports().stream())
                .filter(exports -> !exports.isQualified())
                .map(exports -> "import " + exports.source() + ".*;")
                .collect(joining("", "import org.joml.*; import java.lang.Math;", ""));
    }

    private static List<Path> locate(Class<?>... types) {
        return Stream.of(types)
                .map(type -> type.getProtectionDomain().getCodeSource().getLocation())
                .map(location -> Path.of(URI.create(location.toString())))
                .toList();
    }
}
