package dev.orrery.examples.gltf;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Models for the tests of the commands. */
public final class Models {
    /** A skinned, textured figure with three clips. */
    public static final Path ROBOT = Path.of(System.getProperty("orrery.root", ".."), "examples/models/robot.gltf");

    private Models() {}

    /** Writes a file whose scene is node 0 of these. Single quotes stand for double ones. */
    public static Path tree(Path file, String nodes) throws IOException {
        String text = "{'asset':{'version':'2.0'},'scenes':[{'nodes':[0]}],'nodes':[" + nodes + "]}";
        return Files.writeString(file, text.replace('\'', '"'));
    }

    /** Writes a chain of nodes, in which all but the last are one along X from their parents. */
    public static Path chain(Path folder, int length) throws IOException {
        return tree(
                folder.resolve("chain.gltf"),
                IntStream.range(1, length)
                        .mapToObj(child -> "{'translation':[1,0,0],'children':[" + child + "]},")
                        .collect(Collectors.joining("", "", "{}")));
    }
}
