package dev.orrery.examples.cli;

import dev.orrery.examples.view.NoWindowException;
import dev.orrery.gltf.GltfException;
import java.io.PrintWriter;
import java.nio.charset.Charset;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import org.lwjgl.system.Configuration;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.Spec;
import picocli.CommandLine.TypeConversionException;

/** The {@code orrery} command. */
@Command(
        name = "orrery",
        description = "Runs scenes through Orrery's job system and transform hierarchy. With no command, runs the"
                + " built-in scene of a million entities.",
        subcommands = {RunCommand.class, ViewCommand.class, ResolveCommand.class})
public final class Main implements Callable<Integer> {
    @Spec
    @SuppressWarnings("NullAway.Init")
    CommandSpec spec;

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            scope = ScopeType.INHERIT,
            description = "Show this help.")
    boolean help;

    private Main() {}

    /** Runs the command and exits: with 0 for success, 2 for a bad flag and 1 for any other failure. */
    public static void main(String[] arguments) {
        System.setProperty("java.awt.headless", "true");
        // Or JOML loads sun.misc.Unsafe, which Java 24 and later warn about.
        System.setProperty("joml.nounsafe", "true");
        if (Runtime.version().feature() >= 25) {
            // And so does LWJGL, for the window and for meshopt.
            Configuration.MEMORY_BACKEND.set("ffm");
        }
        Charset charset = Charset.defaultCharset();
        System.exit(execute(
                new PrintWriter(System.out, false, charset), new PrintWriter(System.err, false, charset), arguments));
    }

    static int execute(PrintWriter out, PrintWriter err, String... arguments) {
        int status;
        try {
            status = new CommandLine(new Main())
                    .setOut(out)
                    .setErr(err)
                    .setExpandAtFiles(false)
                    .registerConverter(Path.class, Main::toPath)
                    .setParameterExceptionHandler((problem, unused) -> explainUsage(err, problem))
                    .setExecutionExceptionHandler((problem, command, parsed) -> explain(err, problem))
                    .execute(arguments);
        } catch (OutOfMemoryError full) {
            status = outOfMemory(err);
        }
        if (out.checkError() && status == ExitCode.OK) {
            status = fail(err, "standard output cannot be written to.");
        }
        err.flush();
        return status;
    }

    @Override
    public Integer call() {
        return spec.commandLine().execute("run");
    }

    private static Path toPath(String text) {
        if (text.isEmpty()) {
            throw new TypeConversionException("the file name is empty");
        }
        try {
            return Path.of(text);
        } catch (InvalidPathException invalid) {
            throw new TypeConversionException("'" + text + "' is not a file name that this system and locale allow");
        }
    }

    private static int explainUsage(PrintWriter err, ParameterException problem) {
        String command = problem.getCommandLine().getCommandSpec().qualifiedName();
        fail(err, problem.getMessage() + ". See '" + command + " --help'.");
        return ExitCode.USAGE;
    }

    /** Anything but a refusal or a lack of memory is a bug, and keeps its stack trace. */
    private static int explain(PrintWriter err, Exception problem) throws Exception {
        if (problem instanceof Refusal || problem instanceof GltfException || problem instanceof NoWindowException) {
            return fail(err, problem.getMessage());
        }
        for (Throwable cause = problem; cause != null; cause = cause.getCause()) {
            if (cause instanceof OutOfMemoryError) {
                return outOfMemory(err);
            }
        }
        throw problem;
    }

    private static int outOfMemory(PrintWriter err) {
        return fail(err, "out of memory. Ask for fewer --copies, or give Java a larger heap with -Xmx.");
    }

    private static int fail(PrintWriter err, @Nullable String message) {
        err.println("orrery: " + oneLine(String.valueOf(message)));
        return ExitCode.SOFTWARE;
    }

    /** Makes a name from a file or a user safe to print. */
    static String oneLine(String text) {
        return text.replaceAll("[\\p{Cc}\\p{Zl}\\p{Zp}]+", " ");
    }
}
