package dev.orrery.transform.internal.kernel;

import org.junit.jupiter.api.extension.AfterAllCallback;
import org.junit.jupiter.api.extension.BeforeAllCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/** Has the passes of a test class that ask for the vector kernel get it without a trial. */
public final class VectorsAtOnce implements BeforeAllCallback, AfterAllCallback {
    @Override
    public void beforeAll(ExtensionContext context) {
        ProvenKernel.INSTANCE.chosen = VectorKernel.fastest();
    }

    @Override
    public void afterAll(ExtensionContext context) {
        ProvenKernel.INSTANCE.chosen = ScalarKernel.INSTANCE;
    }
}
