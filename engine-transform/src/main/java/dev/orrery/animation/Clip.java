package dev.orrery.animation;

import dev.orrery.animation.Track.Channel;
import dev.orrery.animation.Track.Part;
import java.nio.FloatBuffer;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * A named movement: tracks of keys for some <i>targets</i>, which are the names of bones, and events. Before its first key
 * and after its last, a track holds still. A clip is immutable, and serves any number of animators, worlds and threads.
 */
public final class Clip {
    final List<KeyTable> tables;

    private final String name;
    private final double duration;
    /** In order of time. */
    private final List<Event> events;

    private record Event(double time, String name) {}

    /** What the tracks of one table have in common. A buffer compares by its content. */
    private record Shape(Interpolation interpolation, boolean rotation, int width, FloatBuffer times) {}

    private Clip(String name, double duration, List<KeyTable> tables, List<Event> events) {
        this.name = name;
        this.duration = duration;
        this.tables = tables;
        this.events =
                events.stream().sorted(Comparator.comparingDouble(Event::time)).toList();
        for (Event event : events) {
            if (event.time > duration) {
                throw new IllegalArgumentException("The event '" + event.name + "' at " + event.time
                        + " s lies after the end of clip '" + name + "', which lasts " + duration + " s.");
            }
        }
    }

    /** Starts a clip. */
    public static Builder builder(String name) {
        return new Builder(name);
    }

    /** Returns the name that animators know it by. */
    public String name() {
        return name;
    }

    /** Returns the length in seconds. */
    public double duration() {
        return duration;
    }

    /**
     * Returns a clip with the same keys and one more event, which {@link AnimationEvents} reports when playing passes it.
     *
     * @throws IllegalArgumentException if the time lies outside the clip
     */
    public Clip withEvent(double seconds, String event) {
        List<Event> all = new ArrayList<>(events);
        // The duration is often a float, a hair short of the decimal number that names it.
        all.add(newEvent((float) seconds == (float) duration ? duration : seconds, event));
        return new Clip(name, duration, tables, all);
    }

    /** Returns a clip with the same keys and events under another name. */
    public Clip withName(String newName) {
        return new Clip(Objects.requireNonNull(newName, "newName"), duration, tables, events);
    }

    @Override
    public String toString() {
        return name;
    }

    int eventCount() {
        return events.size();
    }

    String eventName(int index) {
        return events.get(index).name;
    }

    /** Returns the number of events before a time, with or without those at it. */
    int eventsUpTo(double time, boolean inclusive) {
        int low = 0;
        int high = events.size();
        while (low < high) {
            int middle = (low + high) >>> 1;
            double at = events.get(middle).time;
            if (at < time || (inclusive && at == time)) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }

    private static Event newEvent(double seconds, String name) {
        return new Event(Checks.seconds("An event's time", seconds), Objects.requireNonNull(name, "event"));
    }

    /**
     * Collects a clip's tracks, for one thread at a time. It copies the arrays. A second track for the same part of a
     * target replaces the first.
     *
     * <p>Times are in seconds, and two equal ones make a jump. These throw {@link IllegalArgumentException}: no keys,
     * times that go backwards, a wrong number of values, a number that is not finite, a zero quaternion, and a spline that
     * leaves the range of floats.
     */
    public static final class Builder {
        private final String name;
        private final Map<Channel, Track> tracks = new LinkedHashMap<>();
        private final List<Event> events = new ArrayList<>();
        private double duration = -1;

        private Builder(String name) {
            this.name = Objects.requireNonNull(name, "name");
        }

        /** Adds a track of a bone's local position, with x y z for each value. */
        public Builder position(String target, Interpolation interpolation, float[] times, float[] values) {
            return add(target, Part.POSITION, interpolation, times, values);
        }

        /** Adds a track of a bone's local rotation, with x y z w for each value. They need not have unit length. */
        public Builder rotation(String target, Interpolation interpolation, float[] times, float[] values) {
            return add(target, Part.ROTATION, interpolation, times, values);
        }

        /** Adds a track of a bone's local scale, with x y z for each value. */
        public Builder scale(String target, Interpolation interpolation, float[] times, float[] values) {
            return add(target, Part.SCALE, interpolation, times, values);
        }

        /**
         * Adds a track of plain floats, such as morph weights, for {@link Animators#getFloat}. Each value has as many as the
         * lengths of the arrays imply. The target needs no entity.
         */
        public Builder floats(String target, Interpolation interpolation, float[] times, float[] values) {
            return add(target, Part.FLOATS, interpolation, times, values);
        }

        /** Adds an event, as {@link Clip#withEvent} does. */
        public Builder event(double seconds, String event) {
            events.add(newEvent(seconds, event));
            return this;
        }

        /** Sets the length, which is otherwise the time of the last key or event. */
        public Builder duration(double seconds) {
            duration = Checks.seconds("A clip's duration", seconds);
            return this;
        }

        /**
         * Returns the clip.
         *
         * @throws IllegalArgumentException if an event lies after the duration that was set
         */
        public Clip build() {
            Map<Shape, List<Track>> shapes = new LinkedHashMap<>();
            double end = events.stream().mapToDouble(Event::time).max().orElse(0);
            for (Track given : tracks.values()) {
                Track track = given.shortened();
                boolean rotation = track.channel.part() == Part.ROTATION;
                Shape shape = new Shape(track.interpolation, rotation, track.width, FloatBuffer.wrap(track.times));
                shapes.computeIfAbsent(shape, unused -> new ArrayList<>()).add(track);
                end = Math.max(end, given.times[given.times.length - 1]);
            }
            List<KeyTable> tables = shapes.values().stream().map(KeyTable::of).toList();
            return new Clip(name, duration < 0 ? end : duration, tables, events);
        }

        private Builder add(String target, Part part, Interpolation interpolation, float[] times, float[] values) {
            Channel channel = new Channel(Objects.requireNonNull(target, "target"), part);
            tracks.put(channel, new Track(name, channel, interpolation, times, values));
            return this;
        }
    }
}
