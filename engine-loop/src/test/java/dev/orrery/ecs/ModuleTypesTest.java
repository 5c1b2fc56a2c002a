package dev.orrery.ecs;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class ModuleTypesTest {
    private static final ComponentType<Column> LIGHT = ComponentType.tag("Light");
    private static final ComponentType<Column> TORCH =
            ComponentType.tag("Torch").bringing(LIGHT);
    private static final ComponentType<Column> LAMP = ComponentType.tag("Lamp").requiring(LIGHT);

    private final World world = new World();

    @Test
    void whatATypeBringsGoesWithItUnlessAnotherRequiresIt() {
        long alone = world.create(TORCH);
        long both = world.create(TORCH, LAMP);

        world.remove(alone, TORCH);
        world.remove(both, TORCH);

        assertThat(world.has(alone, LIGHT)).isFalse();
        assertThat(world.has(both, LIGHT)).isTrue();
    }

    @Test
    void aTypeSetsEachWorldUpOnceAndBeforeItsFirstEntityByAnyRoute() {
        List<Long> heard = new ArrayList<>();
        ComponentType<Column> lit =
                ComponentType.tag("Lit").requiring(LIGHT).withSetUp(each -> each.onAdd(LIGHT, heard::add));
        ComponentType<Column> outer = ComponentType.tag("Outer").requiring(lit);

        long first = world.create(outer);
        long second = world.create(lit);
        long copy = new World().copyFrom(world, new long[] {first})[0];

        assertThat(heard).containsExactly(first, second, copy);
    }
}
