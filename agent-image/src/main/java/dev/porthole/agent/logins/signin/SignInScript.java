package dev.porthole.agent.logins.signin;

import dev.porthole.agent.page.dom.Bundle;
import dev.porthole.agent.page.dom.Element;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The code that finds and fills a sign-in form. */
interface SignInScript {
    Bundle<SignInScript> BUNDLE = new Bundle<>("sign-in", SignInScript.class);

    /**
     * @param selectors the owner's
     * @param ledHere whether a redirect or a sign-in link has led to this page
     */
    record SignInSoFar(
            Map<String, String> selectors,
            @Nullable String username,
            boolean nameSent,
            boolean passwordSent,
            boolean ledHere) {}

    /**
     * @param code one field, a row of boxes, or none
     * @param targets the origins to which the browser could send it
     */
    record SignInForm(
            @Nullable Element username,
            @Nullable Element password,
            List<Element> code,
            @Nullable Element submit,
            List<String> targets) {}

    /**
     * @param passedOver why a form with a password field is no sign-in
     * @param entry what opens the sign-in
     * @param pending the words by which the page seems to be a further step, such as an approval
     * @param lines of the page's text
     */
    record SignInSight(
            String origin,
            @Nullable SignInForm form,
            @Nullable String passedOver,
            boolean captcha,
            @Nullable Element passkey,
            @Nullable Element entry,
            boolean offersSignOut,
            List<String> pending,
            List<String> errors,
            List<String> lines) {}

    SignInSight look(SignInSoFar soFar, boolean proven);

    String originHere();

    boolean fill(Element field, String text, boolean secret);

    void wipe(List<String> secrets);
}
