package dev.orrery.transform;

import dev.orrery.transform.internal.kernel.Kernel;
import dev.orrery.transform.internal.kernel.ProvenKernel;
import dev.orrery.transform.internal.kernel.ScalarKernel;

/** The forms of the pass's arithmetic. They give identical bits. Any thread may call any method. */
public enum TransformKernel {
    /** Plain arithmetic, which works everywhere. */
    SCALAR,
    /**
     * SIMD, for a JVM that was started with {@code --add-modules jdk.incubator.vector}. Passes start on the scalar kernel.
     * Once they have computed some millions of matrices, a daemon thread tries the vector kernel for some seconds, and they
     * switch if it is faster. So they are never slow while the JIT has not compiled it, or where it cannot.
     */
    VECTOR;

    private static final boolean HAS_VECTORS =
            ModuleLayer.boot().findModule("jdk.incubator.vector").isPresent();

    /** Returns the vector kernel if its module is present and the JVM has an optimising compiler, or else the scalar one. */
    public static TransformKernel preferred() {
        String mode = System.getProperty("java.vm.info", "");
        return HAS_VECTORS && !mode.contains("interpreted") && !mode.contains("emulated-client") ? VECTOR : SCALAR;
    }

    /** Returns whether this JVM can run the kernel at all. */
    public boolean isAvailable() {
        return this == SCALAR || HAS_VECTORS;
    }

    Kernel load() {
        if (!isAvailable()) {
            throw new IllegalArgumentException(
                    "The vector kernel is not available. Start the JVM with --add-modules jdk.incubator.vector.");
        }
        return this == SCALAR ? ScalarKernel.INSTANCE : ProvenKernel.INSTANCE;
    }
}
