package dev.orrery.examples.gltf;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.core.type.TypeReference;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.function.ThrowingConsumer;

/**
 * The world matrices that a model should have, by glTF node index. They come from NAME.expected.json or
 * NAME.all-animations.json, beside NAME.gltf or NAME.glb. The animation is null for the rest pose.
 */
public record ExpectedSample(Path model, Integer animation, float time, Map<Integer, double[]> world) {
    private static final Path ROOT = Path.of(System.getProperty("orrery.root", ".."));
    private static final String SUFFIX = "\\.(expected|all-animations)\\.json";
    private static final ObjectMapper JSON = new ObjectMapper();

    /** The folder of the project's own models. */
    public static final Path FIXTURES = ROOT.resolve("examples/src/test/resources/gltf");

    /** For a test factory: a test for each sample of the project's own models. */
    public static Stream<DynamicTest> ofFixtures(ThrowingConsumer<ExpectedSample> check) throws IOException {
        return tests(FIXTURES, check);
    }

    /** For a test factory: a test for each sample under -Dorrery.gltf.samples, or a skipped one without that folder. */
    public static Stream<DynamicTest> ofOutsideModels(ThrowingConsumer<ExpectedSample> check) throws IOException {
        Path folder = ROOT.resolve(System.getProperty("orrery.gltf.samples", "../shared/gltf"))
                .normalize();
        if (!Files.isDirectory(folder)) {
            String reason =
                    "There are no sample models in " + folder + ". Name their folder with -Dorrery.gltf.samples.";
            return Stream.of(DynamicTest.dynamicTest("sample models", () -> assumeTrue(false, reason)));
        }
        return tests(folder, check);
    }

    /** Reads the "world" property of a JSON object. */
    public static Map<Integer, double[]> worldOf(String json) throws IOException {
        return worldOf(JSON.readTree(json));
    }

    /** Asserts the same nodes, and each element within 1e-4 x max(1, the matrix's largest element). */
    public void assertMatches(Map<Integer, double[]> actual) {
        assertThat(actual.keySet()).as("nodes of %s", this).isEqualTo(world.keySet());
        world.forEach((node, matrix) -> {
            double largest = Arrays.stream(matrix).map(Math::abs).reduce(1, Math::max);
            assertThat(actual.get(node))
                    .as("node %d of %s", node, this)
                    .containsExactly(matrix, within(1e-4 * largest));
        });
    }

    @Override
    public String toString() {
        return model.getFileName()
                + (animation == null ? " at rest" : ", animation " + animation + " at " + time + " s");
    }

    private static Map<Integer, double[]> worldOf(JsonNode holder) {
        return JSON.convertValue(holder.required("world"), new TypeReference<Map<Integer, double[]>>() {});
    }

    private static Stream<DynamicTest> tests(Path folder, ThrowingConsumer<ExpectedSample> check) throws IOException {
        List<ExpectedSample> samples = new ArrayList<>();
        try (Stream<Path> files = Files.walk(folder.toRealPath())) {
            for (Path file : files.filter(path -> path.toString().matches(".*" + SUFFIX))
                    .sorted()
                    .toList()) {
                String name = file.getFileName().toString().replaceAll(SUFFIX + "$", "");
                Path binary = file.resolveSibling(name + ".glb");
                Path model = Files.exists(binary) ? binary : file.resolveSibling(name + ".gltf");
                for (JsonNode sample : JSON.readTree(Files.readAllBytes(file)).required("samples")) {
                    Integer animation = JSON.convertValue(sample.required("animation"), Integer.class);
                    samples.add(new ExpectedSample(
                            model, animation, sample.required("time").floatValue(), worldOf(sample)));
                }
            }
        }
        assertThat(samples).as("samples in %s", folder).isNotEmpty();
        return DynamicTest.stream(samples.stream(), ExpectedSample::toString, check);
    }
}
