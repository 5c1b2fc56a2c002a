package dev.orrery.transform;

import com.sun.management.HotSpotDiagnosticMXBean;
import dev.orrery.transform.internal.kernel.Kernel;
import dev.orrery.transform.internal.kernel.ScalarKernel;
import java.lang.management.ManagementFactory;

/** The forms of the pass's arithmetic. They give identical bits. Any thread may call any method. */
public enum TransformKernel {
    /** Plain arithmetic, which works everywhere. */
    SCALAR,
    /** SIMD, for a JVM that was started with {@code --add-modules jdk.incubator.vector}. */
    VECTOR;

    private static final boolean HAS_VECTORS = hasModule("jdk.incubator.vector");
    private static final TransformKernel PREFERRED = HAS_VECTORS && compilesVectors() ? VECTOR : SCALAR;

    /**
     * Returns the faster kernel for this JVM: the vector one if its module is present and HotSpot's C2 compiler is on.
     * Without that compiler, vectors are objects, and far slower than plain arithmetic.
     */
    public static TransformKernel preferred() {
        return PREFERRED;
    }

    /** Returns whether this JVM can run the kernel at all. */
    public boolean isAvailable() {
        return this == SCALAR || HAS_VECTORS;
    }

    Kernel load() {
        if (this == SCALAR) {
            return ScalarKernel.INSTANCE;
        }
        if (!HAS_VECTORS) {
            throw new IllegalArgumentException(
                    "The vector kernel is not available. Start the JVM with --add-modules jdk.incubator.vector.");
        }
        try {
            // By name, so that nothing links to the class where its module is absent.
            return (Kernel) Class.forName("dev.orrery.transform.internal.kernel.VectorKernel")
                    .getDeclaredMethod("fastest")
                    .invoke(null);
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("The vector kernel is missing from the jar.", e);
        }
    }

    private static boolean hasModule(String name) {
        return ModuleLayer.boot().findModule(name).isPresent();
    }

    private static boolean compilesVectors() {
        String mode = System.getProperty("java.vm.info", "");
        if (!System.getProperty("java.vm.name", "").contains("Server VM")
                || mode.contains("interpreted")
                || mode.contains("emulated-client")) {
            return false;
        }
        return !hasModule("jdk.management")
                || (VmFlags.is("TieredStopAtLevel", "4")
                        && !VmFlags.is("CompilationMode", "quick-only")
                        && !VmFlags.is("UseJVMCICompiler", "true"));
    }

    /** A class of its own, loaded only where the management module is. */
    private static final class VmFlags {
        static boolean is(String flag, String value) {
            try {
                HotSpotDiagnosticMXBean vm = ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class);
                return vm != null && vm.getVMOption(flag).getValue().equals(value);
            } catch (IllegalArgumentException noSuchFlag) {
                return false;
            }
        }
    }
}
