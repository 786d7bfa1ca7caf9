package dev.porthole.protocol;

/** The names that a pod's spec, the agent's image and the operator's requests must agree on. */
public final class PodContract {
    public static final int PORT = 2468;

    /** The operator's public key. With it set, the agent starts unassigned and has no token of its own. */
    public static final String ENV_OPERATOR_KEY = "PORTHOLE_OPERATOR_KEY";

    public static final String ENV_POD_UID = "PORTHOLE_POD_UID";

    /** {@link LaunchSettings} as JSON. */
    public static final String ENV_LAUNCH = "PORTHOLE_LAUNCH";

    /** The UDP port of Neko's video. */
    public static final int MEDIA_PORT = 2469;

    public static final String ENV_MEDIA_PORT = "PORTHOLE_MEDIA_PORT";

    /** STUN and TURN servers, as the JSON of a list of {@code RTCIceServer}. */
    public static final String ENV_ICE_SERVERS = "PORTHOLE_ICE_SERVERS";

    /** Where a context's volume, or else an empty one, is mounted. The agent writes only here and in /tmp. */
    public static final String STATE_DIR = "/var/lib/porthole";

    /**
     * PUT an {@link Assignment} with its signature in {@link #SIGNATURE_HEADER}; gives the {@link AgentState} once it
     * is acknowledged, or after {@link #ASSIGNMENT_WAIT_MILLIS}.
     * A bad signature, another pod's UID, a second session or an outdated assignment is 403.
     */
    public static final String ASSIGNMENT_PATH = "/internal/assignment";

    public static final int ASSIGNMENT_WAIT_MILLIS = 200;

    public static final String SIGNATURE_HEADER = "Porthole-Signature";

    /**
     * GET the {@link AgentState}, with the session's token as the bearer. With {@code ?seen=REVISION} the answer waits
     * for a change, for {@link #STATE_WAIT_SECONDS} at most. 503 (unassigned) and 401 (it holds another token) both mean
     * that the agent needs its assignment.
     */
    public static final String STATE_PATH = "/internal/state";

    public static final int STATE_WAIT_SECONDS = 25;

    /**
     * A probe, so it takes no token: GET the {@link AgentState} of an unassigned pod, with {@code ?pod=UID}, and with
     * {@code seen} as for {@link #STATE_PATH}. An assigned pod, or another than the one named, answers 403.
     */
    public static final String SPARE_PATH = "/internal/spare";

    /**
     * POST a {@link LoginsRequest}, signed as an assignment is, with the session's token as the bearer. Gives a part
     * of a copy, which the operator keeps as it is, and {@link LoginsSection#header()} for each section. 404 means that
     * nothing is saved. A pod of the first release gives its whole copy, tabs included, and no such header; or 413 when
     * that is more than one part.
     */
    public static final String LOGINS_PATH = "/internal/logins";
    /** PUT a {@link LoginsPart}, signed likewise, before a pod's first assignment. It takes no token. */
    public static final String LOGINS_PART_PATH = "/internal/logins-part";

    /**
     * POST an {@link Ending}, signed and with the token likewise, before deleting the pod. Every socket is closed with the
     * reason, and then the answer is 204. New sockets are refused until the next assignment.
     */
    public static final String ENDING_PATH = "/internal/ending";

    /** POST a {@link SignInTurn.Answer}, signed and with the token likewise. Gives 204. */
    public static final String TURN_PATH = "/internal/sign-in-turn";

    /** POST a {@link HandoffNotice.Told}, signed and with the token likewise. Gives 204. */
    public static final String TOLD_PATH = "/internal/told";

    /** POST an {@link Archiving.Receipt}, signed and with the token likewise. Gives an {@link Archiving.Batch}. */
    public static final String ARCHIVE_PATH = "/internal/archive";

    /** POST an {@link Archiving.Earlier} likewise. Gives the {@link Archiving.Missing}. */
    public static final String EARLIER_PATH = "/internal/archive/earlier";

    /** With the token and {@code ?path=}: GET an item of a batch, or PUT one that is missing. */
    public static final String ITEM_PATH = "/internal/archive/item";

    private PodContract() {}
}
