package dev.orrery.examples.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.orrery.examples.gltf.ExpectedSample;
import dev.orrery.examples.gltf.Models;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.joml.Matrix4f;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

class ResolveCommandTest {
    @TempDir
    Path folder;

    @TestFactory
    Stream<DynamicTest> theFixturesResolveToTheirExpectedMatrices() throws IOException {
        return ExpectedSample.ofFixtures(ResolveCommandTest::check);
    }

    @TestFactory
    Stream<DynamicTest> theSampleModelsResolveToTheirExpectedMatrices() throws IOException {
        return ExpectedSample.ofOutsideModels(ResolveCommandTest::check);
    }

    @Test
    void theOutputIsOnlyTheMatricesByColumn() throws IOException {
        Path file = Files.writeString(folder.resolve("one.gltf"), """
                {"asset": {"version": "2.0"}, "scenes": [{"nodes": [1]}], "nodes": [{}, {"translation": [2, 3, 4]}]}""");
        assertThat(Outcome.of("resolve", file).success().replace("-0.0", "0.0"))
                .isEqualToIgnoringWhitespace("{\"world\": {\"1\": [1.0, 0.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0,"
                        + " 0.0, 0.0, 1.0, 0.0, 2.0, 3.0, 4.0, 1.0]}}");
    }

    @Test
    void aSceneWithNoNodesResolvesToNoMatrices() throws IOException {
        Path file = Files.writeString(folder.resolve("none.gltf"), """
                {"asset": {"version": "2.0"}, "scenes": [{}]}""");
        assertThat(ExpectedSample.worldOf(Outcome.of("resolve", file).success()))
                .isEmpty();
    }

    @Test
    void aChainOfTwentyThousandNodesResolves() throws IOException {
        Path file = Models.chain(folder, 20_000);
        assertThat(ExpectedSample.worldOf(Outcome.of("resolve", file).success()).get(19_999)[12])
                .isEqualTo(19_999);
    }

    @Test
    void skinsAreEachJointsWorldMatrixTimesItsInverseBindMatrix() throws IOException {
        String out = Outcome.of("resolve", Models.ROBOT, "--skins", "--animation", 1, "--time", 0.5)
                .success();
        ObjectMapper json = new ObjectMapper();
        float[][] joints = json.convertValue(json.readTree(out).requiredAt("/skins/0"), float[][].class);
        // The hips have sunk by 0.125, and the left leg has swung by 30 degrees about its top.
        Matrix4f sunk = new Matrix4f().translation(0, -0.125f, 0);
        Matrix4f leg = new Matrix4f(sunk)
                .translate(0, 0.75f, 0)
                .rotateX((float) Math.toRadians(-30))
                .translate(0, -0.75f, 0);
        assertThat(joints.length).isEqualTo(6);
        assertThat(joints[1]).containsExactly(sunk.get(new float[16]), within(1e-6f));
        assertThat(joints[4]).containsExactly(leg.get(new float[16]), within(1e-6f));
        assertThat(Outcome.of("resolve", Models.ROBOT).success()).doesNotContain("skins");
        assertThat(Outcome.of("resolve", Outcome.ARM, "--skins").success())
                .containsIgnoringWhitespaces("\"skins\": {}");
    }

    private static void check(ExpectedSample sample) throws IOException {
        Outcome outcome = sample.animation() == null
                ? Outcome.of("resolve", sample.model())
                : Outcome.of("resolve", sample.model(), "--animation", sample.animation(), "--time", sample.time());
        sample.assertMatches(ExpectedSample.worldOf(outcome.success()));
    }
}
