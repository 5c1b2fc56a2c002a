package dev.orrery.examples.manual;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Holds the manual, and the programs of every released manual, to the libraries as they are. */
class ManualTest {
    private static final Path ROOT =
            Path.of(System.getProperty("orrery.root", "..")).toAbsolutePath().normalize();

    /** A folder for each release. Its programs are edited only to apply an upgrade step of CHANGELOG.md. */
    private static final Path RELEASED = ROOT.resolve("examples/src/test/resources/released");

    /** The released lines whose stated result has changed, as CHANGELOG.md announces. */
    private static final Set<String> CHANGED_RESULTS = Set.of("released/0.1.0/motion.md:34");

    @Test
    void everyProgramOfThisManualAndOfTheReleasedOnesRunsAndGetsWhatItStates(@TempDir Path folder) throws Exception {
        List<Page> pages = manual();
        pages.addAll(Page.readFolder(RELEASED.getParent(), RELEASED));

        assertThat(pages)
                .filteredOn(page -> !Program.of(page, "").isEmpty())
                .extracting(Page::name)
                .contains("README.md", "docs/jobs.md", "released/0.1.0/README.md");
        assertThat(Programs.problems(pages, CHANGED_RESULTS, folder)).isEmpty();
    }

    @Test
    void everyRelativeLinkLeadsSomewhere() throws IOException {
        assertThat(Links.problems(ROOT, manual())).isEmpty();
    }

    private static List<Page> manual() throws IOException {
        List<Page> pages = new ArrayList<>(Page.readFolder(ROOT, ROOT.resolve("docs")));
        pages.add(Page.read(ROOT, ROOT.resolve("README.md")));
        pages.add(Page.read(ROOT, ROOT.resolve("CHANGELOG.md")));
        return pages;
    }
}
