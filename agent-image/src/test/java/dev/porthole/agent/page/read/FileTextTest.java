package dev.porthole.agent.page.read;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.porthole.common.Problem;
import dev.porthole.common.ProblemKind;
import java.nio.ByteBuffer;
import java.nio.charset.Charset;
import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

class FileTextTest {
    @Provide
    Arbitrary<List<String>> lines() {
        return Arbitraries.of("a;b", "Zoë", "漢字", "😀", " ", "\t").list().ofMaxSize(8);
    }

    @Property(seed = "1", tries = 100)
    void aTextReadsTheSameWithAnyMarkAndLineEnd(@ForAll("lines") List<String> lines) {
        for (String charset : List.of("UTF-8", "UTF-16LE", "UTF-16BE")) {
            for (String end : List.of("\n", "\r\n", "\r")) {
                assertThat(FileText.decoded(Charset.forName(charset).encode("\uFEFF" + String.join(end, lines))))
                        .isEqualTo(String.join("\n", lines));
            }
        }
    }

    @Example
    void aTextOverTheLimitIsRefused() {
        assertThatThrownBy(() -> FileText.decoded(ByteBuffer.allocate((16 << 20) + 1)))
                .isInstanceOfSatisfying(
                        Problem.class, problem -> assertThat(problem.kind()).isEqualTo(ProblemKind.TOO_LARGE));
    }
}
