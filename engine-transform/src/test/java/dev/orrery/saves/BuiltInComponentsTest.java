package dev.orrery.saves;

import static org.assertj.core.api.Assertions.assertThat;

import dev.orrery.ecs.ComponentType;
import dev.orrery.ecs.Digest;
import dev.orrery.ecs.SaveFormat;
import dev.orrery.ecs.World;
import dev.orrery.transform.Transforms;
import java.io.File;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Finds the library's components by itself, so that a new one cannot be forgotten. */
class BuiltInComponentsTest {
    @Test
    void eachThatCanBeAddedIsSavedWithNoRegisteringAndWithItsDefaultValue() throws Exception {
        Set<ComponentType<?>> types = constants();
        types.add(Digest.IGNORED);
        types.removeIf(type -> !type.isWritable() || !type.equals(type.publicType()) || type.isTransient());
        assertThat(types).hasSizeGreaterThanOrEqualTo(13);
        SaveFormat format = SaveFormat.builder().build();
        for (ComponentType<?> type : types) {
            World world = new World();
            World other = new World();
            long entity = world.create(type);
            byte[] save = format.toBytes(world);
            assertThat(other.componentsOf(format.load(other, save)[0]))
                    .containsExactlyInAnyOrderElementsOf(world.componentsOf(entity));
            assertThat(format.toBytes(other)).as("%s", type).isEqualTo(save);
        }
    }

    private static Set<ComponentType<?>> constants() throws Exception {
        Path root = Path.of(Transforms.class
                .getProtectionDomain()
                .getCodeSource()
                .getLocation()
                .toURI());
        Set<ComponentType<?>> types = new LinkedHashSet<>();
        try (Stream<Path> files = Files.walk(root.resolve("dev"))) {
            for (Path file : files.filter(each -> each.toString().endsWith(".class"))
                    .sorted()
                    .toList()) {
                String name = root.relativize(file).toString().replace(File.separatorChar, '.');
                Class<?> holder = Class.forName(name.replaceFirst("\\.class$", ""), false, Game.class.getClassLoader());
                for (Field field : holder.getDeclaredFields()) {
                    if (field.getType() == ComponentType.class && Modifier.isStatic(field.getModifiers())) {
                        field.setAccessible(true);
                        types.add((ComponentType<?>) field.get(null));
                    }
                }
            }
        }
        return types;
    }
}
