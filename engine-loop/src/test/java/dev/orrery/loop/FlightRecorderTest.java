package dev.orrery.loop;

import static dev.orrery.loop.Fixtures.STEP;
import static dev.orrery.loop.Fixtures.loop;
import static dev.orrery.loop.Fixtures.system;
import static org.assertj.core.api.Assertions.assertThat;

import dev.orrery.ecs.World;
import dev.orrery.jobs.JobHandle;
import dev.orrery.jobs.JobOptions;
import dev.orrery.jobs.Lane;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import jdk.jfr.Recording;
import jdk.jfr.consumer.RecordedEvent;
import jdk.jfr.consumer.RecordingFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FlightRecorderTest {
    @Test
    void aRecordingHasEachTickSystemAndJobWhileItRunsNestedInTime(@TempDir Path folder) throws IOException {
        JobOptions blow = JobOptions.named("blow").withCategory("weather").withBatchSize(5);
        EngineSystem wind = system("Wind", SystemAccess.NONE, context -> {
            context.jobs().scheduleParallel(blow, 20, (from, to) -> {}, JobHandle.DONE);
            context.jobs().schedule(JobOptions.named("upload").withLane(Lane.MAIN), () -> {});
        });
        Path file = folder.resolve("ticks.jfr");
        try (EngineLoop loop = loop(new World(), 0, wind);
                Recording recording = new Recording()) {
            loop.tick(STEP);
            recording.start();
            loop.tick(STEP);
            loop.tick(2 * STEP);
            recording.stop();
            loop.tick(STEP);
            recording.dump(file);
        }
        List<RecordedEvent> events = RecordingFile.readAllEvents(file);
        List<RecordedEvent> ticks = named(events, "dev.orrery.Tick");
        assertThat(ticks).map(event -> values(event, "number", "steps")).containsExactly("[2, 1]", "[3, 2]");
        List<RecordedEvent> systems = named(events, "dev.orrery.System");
        assertThat(systems)
                .map(event -> values(event, "name", "phase"))
                .containsExactly("[Wind, UPDATE]", "[Wind, UPDATE]");
        List<RecordedEvent> jobs = named(events, "dev.orrery.Job");
        assertThat(jobs)
                .hasSize(4)
                .map(event -> values(event, "name", "category", "lane", "group", "batches"))
                .containsOnly("[blow, weather, FRAME, Wind, 4]", "[upload, job, MAIN, Wind, 1]");
        for (int i = 0; i < 2; i++) {
            RecordedEvent tick = ticks.get(i);
            assertThat(List.of(systems.get(i), jobs.get(2 * i), jobs.get(2 * i + 1)))
                    .allSatisfy(event ->
                            assertThat(event.getStartTime()).isBetween(tick.getStartTime(), tick.getEndTime()));
        }
    }

    private static List<RecordedEvent> named(List<RecordedEvent> events, String name) {
        return events.stream()
                .filter(event -> event.getEventType().getName().equals(name))
                .sorted(Comparator.comparing(RecordedEvent::getStartTime))
                .toList();
    }

    private static String values(RecordedEvent event, String... fields) {
        return Stream.of(fields)
                .map(field -> event.<Object>getValue(field))
                .toList()
                .toString();
    }
}
