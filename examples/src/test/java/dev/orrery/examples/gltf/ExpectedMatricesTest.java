package dev.orrery.examples.gltf;

import java.io.IOException;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

class ExpectedMatricesTest {
    @TestFactory
    Stream<DynamicTest> theFixturesComposeToTheirExpectedMatrices() throws IOException {
        return ExpectedSample.ofFixtures(ExpectedMatricesTest::check);
    }

    @TestFactory
    Stream<DynamicTest> theSampleModelsComposeToTheirExpectedMatrices() throws IOException {
        return ExpectedSample.ofOutsideModels(ExpectedMatricesTest::check);
    }

    private static void check(ExpectedSample sample) throws GltfException {
        sample.assertMatches(Models.world(GltfReader.read(sample.model()), sample.animation(), sample.time()));
    }
}
