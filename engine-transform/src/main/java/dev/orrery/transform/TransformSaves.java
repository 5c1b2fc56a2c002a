package dev.orrery.transform;

import dev.orrery.ecs.Codec;
import dev.orrery.ecs.Disabled;
import dev.orrery.ecs.Entity;
import dev.orrery.ecs.SaveFormat;
import dev.orrery.ecs.SaveLinks;
import dev.orrery.ecs.SaveModule;
import dev.orrery.ecs.SaveReader;
import dev.orrery.ecs.SaveWriter;
import dev.orrery.ecs.World;
import dev.orrery.transform.internal.graph.Origin;
import dev.orrery.transform.internal.graph.References;
import dev.orrery.transform.internal.kernel.Anchors;
import dev.orrery.transform.internal.kernel.ParentColumn;
import dev.orrery.transform.internal.kernel.Raw;
import dev.orrery.transform.internal.pass.DerivedPoses;
import org.joml.Vector3d;

/** How poses, names, switches and the origin are saved. What is written here is fixed by docs/saves.md. */
final class TransformSaves {
    private TransformSaves() {}

    /** Public for the service loader alone, and nested so that it is no part of the API. */
    public static final class Provider implements SaveModule {
        /** Creates the provider. */
        public Provider() {}

        @Override
        public void register(SaveFormat.Builder format) {
            format.component(
                            "orrery.LocalTransform",
                            Codec.of(TransformTypes.LOCAL, TransformSaves::writeLocal, TransformSaves::readLocal))
                    .component(
                            "orrery.RenderPose",
                            Codec.of(TransformTypes.RENDER_POSE, TransformSaves::writeDrawn, TransformSaves::readDrawn))
                    .component(
                            "orrery.Name",
                            Codec.objects(Names.TYPE, (name, out) -> out.writeString(name), SaveReader::readString))
                    .component("orrery.SwitchedOff", Disabling.OFF)
                    .links("orrery.Hierarchy", new HierarchyLinks())
                    .links("orrery.Origin", new OriginLinks())
                    .leaveOut(TransformTypes.WORLD)
                    .leaveOut(TransformTypes.RENDER)
                    .leaveOut(DerivedPoses.TYPE)
                    .leaveOut(ParentColumn.TYPE)
                    .leaveOut(References.COMPUTED)
                    .leaveOut(References.REFERENCED)
                    .leaveOut(Disabled.TYPE);
        }
    }

    private static void writeLocal(LocalTransform poses, int row, SaveWriter out) {
        writeFloats(poses, row, 0, Raw.POSE, out);
        boolean anchored = Anchors.has(poses, row);
        out.writeBoolean(anchored);
        if (anchored) {
            writeAbsolute("anchor", Anchors.get(poses, row, new Vector3d()), out);
        }
    }

    private static void readLocal(LocalTransform poses, int row, SaveReader in) {
        poses.setPosition(row, in.readFloat(), in.readFloat(), in.readFloat());
        poses.setRotation(row, in.readFloat(), in.readFloat(), in.readFloat(), in.readFloat());
        poses.setScale(row, in.readFloat(), in.readFloat(), in.readFloat());
        if (in.readBoolean()) {
            Vector3d anchor = readAbsolute("anchor", in);
            Anchors.set(poses, row, anchor.x, anchor.y, anchor.z);
        }
    }

    /** A part that nobody has set goes on following the local pose. */
    private static void writeDrawn(LocalTransform poses, int row, SaveWriter out) {
        int unset = Raw.unsetParts(poses, row);
        writePart((unset & Raw.POSITION_PART) == 0, poses, row, 0, 3, out);
        writePart((unset & Raw.ROTATION_PART) == 0, poses, row, 3, 7, out);
        writePart((unset & Raw.SCALE_PART) == 0, poses, row, 7, Raw.POSE, out);
    }

    private static void readDrawn(LocalTransform poses, int row, SaveReader in) {
        if (in.readBoolean()) {
            poses.setPosition(row, in.readFloat(), in.readFloat(), in.readFloat());
        }
        if (in.readBoolean()) {
            poses.setRotation(row, in.readFloat(), in.readFloat(), in.readFloat(), in.readFloat());
        }
        if (in.readBoolean()) {
            poses.setScale(row, in.readFloat(), in.readFloat(), in.readFloat());
        }
    }

    private static void writePart(boolean isSet, LocalTransform poses, int row, int from, int to, SaveWriter out) {
        out.writeBoolean(isSet);
        if (isSet) {
            writeFloats(poses, row, from, to, out);
        }
    }

    private static void writeFloats(LocalTransform poses, int row, int from, int to, SaveWriter out) {
        for (int field = from; field < to; field++) {
            out.writeFloat(Raw.floats(poses)[row * Raw.POSE + field]);
        }
    }

    /** Following a huge pose takes a world past what a setter accepts. That must fail now, and not when it is loaded. */
    private static void writeAbsolute(String what, Vector3d position, SaveWriter out) {
        Anchors.check(what, Entity.NONE, position.x, position.y, position.z);
        out.writeDouble(position.x);
        out.writeDouble(position.y);
        out.writeDouble(position.z);
    }

    private static Vector3d readAbsolute(String what, SaveReader in) {
        Vector3d position = new Vector3d(in.readDouble(), in.readDouble(), in.readDouble());
        Anchors.check(what, Entity.NONE, position.x, position.y, position.z);
        return position;
    }

    /** The origin is the world's, so only a save of all of it has one. */
    private static final class OriginLinks implements SaveLinks {
        @Override
        public void write(World world, long[] entities, SaveWriter out) {
            if (!out.isWholeWorld() || !HierarchyLinks.anyHasTransform(world, entities)) {
                return;
            }
            Origin origin = TransformTypes.graph(world).origin;
            long followed = LargeWorld.of(world).followed();
            writeAbsolute("origin", origin.position, out);
            out.writeEntity(followed);
            out.writeDouble(followed == Entity.NONE ? LargeWorld.FOLLOW_DISTANCE : origin.followDistance);
        }

        @Override
        public void read(SaveReader in, int version, Load load) {
            Vector3d position = readAbsolute("origin", in);
            int number = HierarchyLinks.readNodeOrNone(in, load);
            long followed = number < 0 ? Entity.NONE : load.entity(number);
            double distance = in.readDouble();
            PoseChecks.checkFollowDistance(distance);
            World world = load.world();
            if (world.entityCount() == 0) {
                // First, so that add hooks find exact floats, and listeners meet no entity that those have yet to see.
                Vector3d before = new Vector3d();
                load.beforeEntities(
                        () -> {
                            LargeWorld.of(world).origin(before);
                            LargeWorld.of(world).setOrigin(position);
                        },
                        () -> LargeWorld.of(world).setOrigin(before));
            }
            load.afterHooks(() -> {
                if (world.isAlive(followed)
                        && world.has(followed, TransformTypes.LOCAL)
                        && LargeWorld.of(world).followed() == Entity.NONE) {
                    LargeWorld.of(world).follow(followed, distance);
                }
            });
        }
    }
}
