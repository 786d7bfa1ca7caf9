package dev.porthole.agent.security.mask;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Takes out of URLs what signs somebody in: a password, an OAuth code, a token, a signature or the key of a magic link. */
public final class UrlSecrets {
    private static final Pattern USER = Pattern.compile("://[^/?#\\s]{1,2048}@");
    private static final Pattern PARAMETER = Pattern.compile("(?<=[?&#])([^?&#=\\s]{1,100}+)=([^&#\\s]++)");
    private static final Pattern IN_PATH = Pattern.compile("(?<=;)([\\w.-]{1,100}+)=([^/;?#\\s]++)");

    private static final Pattern SECRET_NAME = Pattern.compile(
            "(?i)(^saml.*|(code|token|secret|key|sig|signature|sess|session|pass|passwd|password|pwd|auth|credential|ticket|jwt|otp|assertion|verifier)[_-]?(id)?|^sid)(]|%5d)?$");

    /** Another URL inside a value, with parameters of its own. */
    private static final Pattern NESTED = Pattern.compile("(?i)(?:[?;]|%3f|%26|%23)([\\w.-]{1,100}+)(?:=|%3d)");

    private static final Pattern WORD = Pattern.compile("[\\w-]{20,}+");

    /** What follows such a step of a path may be a link's key. Elsewhere a long step is mostly an id. */
    private static final Pattern OF_LINK = Pattern.compile(
            "(?i)(?<!/)/[\\w-]{0,20}(?:reset|verif|confirm|magic|invit|activat|token|log-?in|sign-?in|auth)[\\w-]{0,20}+/[^?#\\s]*+");

    private UrlSecrets() {}

    /** The text may hold any number of URLs, also relative ones. */
    public static String masked(String text) {
        String kept = text.indexOf('@') < 0 ? text : USER.matcher(text).replaceAll("://");
        kept = OF_LINK.matcher(kept).replaceAll(path -> Matcher.quoteReplacement(withoutKeys(path.group())));
        return kept.indexOf('=') < 0 ? kept : withoutValues(IN_PATH, withoutValues(PARAMETER, kept));
    }

    private static String withoutValues(Pattern parameters, String text) {
        return parameters.matcher(text).replaceAll(it -> isSecret(it.group(1), it.group(2)) ? "$1=" + Mask.TEXT : "$0");
    }

    private static boolean isSecret(String name, String value) {
        return SECRET_NAME.matcher(name).find()
                || WORD.matcher(value).results().anyMatch(word -> looksRandom(word.group()))
                || NESTED.matcher(value)
                        .results()
                        .anyMatch(inner -> SECRET_NAME.matcher(inner.group(1)).find());
    }

    private static String withoutKeys(String path) {
        return WORD.matcher(path).replaceAll(word -> looksRandom(word.group()) ? Mask.TEXT : "$0");
    }

    private static boolean looksRandom(String word) {
        return word.chars().anyMatch(Character::isDigit)
                || word.chars().filter(Character::isUpperCase).count() > 4;
    }
}
