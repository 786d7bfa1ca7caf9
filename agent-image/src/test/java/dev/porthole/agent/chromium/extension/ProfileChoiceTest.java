package dev.porthole.agent.chromium.extension;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import org.junit.jupiter.api.Test;

class ProfileChoiceTest {
    private static final Pairing WORK = new Pairing("1", "Work", "ada@example.com", "k");
    private static final Pairing TESTS = new Pairing("2", "Tests", "ada@example.com", "k");
    private static final Pairing HOME = new Pairing("3", "Home", "", "k");

    @Test
    void aNameOrAnAddressChoosesInAnyCase() {
        assertThat(ProfileChoice.among(List.of(WORK, HOME), " home")).isEqualTo(HOME);
        assertThat(ProfileChoice.among(List.of(WORK, HOME), "Ada@Example.com")).isEqualTo(WORK);
        assertThat(ProfileChoice.among(List.of(HOME), null)).isEqualTo(HOME);
    }

    @Test
    void anAddressOfTwoProfilesListsThem() {
        assertThatThrownBy(() -> ProfileChoice.among(List.of(WORK, TESTS, HOME), "ada@example.com"))
                .hasMessageEndingWith("'Work' (ada@example.com), 'Tests' (ada@example.com).");
    }

    @Test
    void aBlankDoesNotChooseTheProfileWithNoAddress() {
        assertThatThrownBy(() -> ProfileChoice.among(List.of(WORK, HOME), " "))
                .hasMessageContaining("There is no profile");
    }
}
