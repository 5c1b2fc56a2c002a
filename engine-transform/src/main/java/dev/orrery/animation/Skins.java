package dev.orrery.animation;

import dev.orrery.ecs.ComponentType;
import dev.orrery.ecs.Entity;
import dev.orrery.ecs.IntColumn;
import dev.orrery.ecs.Resource;
import dev.orrery.ecs.World;
import dev.orrery.render.DrawList;
import dev.orrery.transform.Hierarchy;
import dev.orrery.transform.RenderTransform;
import dev.orrery.transform.Transforms;
import dev.orrery.transform.internal.kernel.Raw;
import java.nio.FloatBuffer;
import java.util.Objects;
import org.joml.Matrix4x3f;

/**
 * A world's skinned meshes, by entity, and the <i>palette</i> that they are drawn with. A joint's matrix is its render
 * matrix x its inverse bind matrix, which takes a vertex straight to world space. A joint that has died gets the mesh's own
 * render matrix. {@link Hierarchy#instantiate} copies a skin, and points it at the copied joints.
 *
 * <p>A dead entity or one with no skin throws {@link IllegalArgumentException}. During a phase, undeclared access and
 * structural change throw {@link IllegalStateException}.
 */
public final class Skins {
    /** The component, for declarations and queries. */
    public static final ComponentType<?> TYPE = SkinColumn.TYPE;

    /** One int that comes with {@link #TYPE}, and can only be read: what {@link #paletteOffset} returns. */
    public static final ComponentType<IntColumn> PALETTE_OFFSET = SkinColumn.OFFSET.publicType();

    /** Stands for the palette in declarations. Reading it puts a system after {@link PaletteSystem}. */
    public static final Resource PALETTE = Resource.named("Palette");

    private final World world;
    private final PaletteStage stage;

    private Skins(World world) {
        this.world = world;
        stage = PaletteStage.of(world);
    }

    /** Returns a world's skins, the same object each time. Any thread may call it while structure holds still. */
    public static Skins of(World world) {
        return world.service(Skins.class, Skins::new);
    }

    /**
     * Gives an entity a skin, or another one. While it is renderable, its bounds then follow the joints. This is a
     * structural change.
     *
     * @param joints an entity with a transform for each of the skin's joints, or {@link Entity#NONE}
     * @throws IllegalArgumentException if the number of joints is wrong, or one is dead or has no transform
     */
    public void add(long entity, Skin skin, long... joints) {
        long[] own = joints.clone();
        if (own.length != skin.jointCount()) {
            throw new IllegalArgumentException("The skin of " + Entity.toString(entity) + " has " + skin.jointCount()
                    + " joints, but " + own.length + " entities were given.");
        }
        for (int i = 0; i < own.length; i++) {
            if (own[i] != Entity.NONE && !hasMatrix(own[i])) {
                throw new IllegalArgumentException(
                        "Joint " + i + " is " + Entity.toString(own[i]) + ", which is dead or has no transform.");
            }
        }
        world.add(entity, TYPE);
        world.write(entity, SkinColumn.TYPE).set(world.rowOf(entity), skin, own);
    }

    /** Returns an entity's skin. */
    public Skin skin(long entity) {
        return state(entity).skin;
    }

    /** Returns the entity of one of the joints, which may be dead. */
    public long joint(long entity, int index) {
        long[] joints = state(entity).joints;
        return joints[Objects.checkIndex(index, joints.length)];
    }

    /**
     * Stores a joint's matrix as of the last passes in {@code dest}, and returns that. It needs no camera and no palette, and
     * reads {@link #TYPE} and {@link RenderTransform#TYPE}.
     */
    public Matrix4x3f jointMatrix(long entity, int index, Matrix4x3f dest) {
        long joint = joint(entity, index);
        if (!hasMatrix(joint)) {
            return Transforms.of(world).renderMatrix(entity, dest);
        }
        Raw.load(skin(entity).inverseBinds, index * Raw.MATRIX, dest);
        return Transforms.of(world).renderMatrix(joint, new Matrix4x3f()).mul(dest, dest);
    }

    /**
     * Returns the joints' matrices of all the skins in view, as of the last {@link PaletteSystem} run. Each is laid out as
     * an instance of a {@link DrawList} is. The buffer is direct and read-only, and its position and limit are reset to span
     * them. It is replaced when it grows, so ask in each tick, under {@link #PALETTE}.
     */
    public FloatBuffer palette() {
        world.checkRead(PALETTE);
        return stage.published.limit(stage.jointCount * Raw.MATRIX).position(0);
    }

    /** Returns a number that grows whenever the palette changes. While it stays, an upload can be skipped. */
    public long paletteVersion() {
        world.checkRead(PALETTE);
        return stage.version;
    }

    /**
     * Returns the number of matrices before a skin's first in the palette, or -1 if no camera saw it. It reads
     * {@link #PALETTE_OFFSET}.
     */
    public int paletteOffset(long entity) {
        return world.getInt(entity, PALETTE_OFFSET, 0);
    }

    private boolean hasMatrix(long entity) {
        return world.isAlive(entity) && world.has(entity, RenderTransform.TYPE);
    }

    private Skinned state(long entity) {
        return world.read(entity, SkinColumn.TYPE).get(world.rowOf(entity));
    }
}
