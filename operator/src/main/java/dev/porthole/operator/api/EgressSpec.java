package dev.porthole.operator.api;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import dev.porthole.protocol.Egress;
import io.fabric8.generator.annotation.Pattern;
import io.fabric8.generator.annotation.Required;
import io.fabric8.generator.annotation.Size;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

@JsonInclude(JsonInclude.Include.NON_NULL)
public record EgressSpec(
        @JsonPropertyDescription(
                "The only hosts that pages may reach. example.com is that host alone, and *.example.com is every"
                        + " host below it. Empty: every public host.")
        @Size(max = 512)
        @Nullable
        List<String> allowDomains,

        @JsonPropertyDescription("Hosts that pages may not reach, written as in allowDomains. A denial wins.")
        @Size(max = 512)
        @Nullable
        List<String> denyDomains,

        @JsonPropertyDescription("Lets pages reach private addresses, the cluster's too. Needs the chart's"
                + " limits.allowPrivateNetworks. When unset, the chart's sessionDefaults decide.")
        @Nullable
        Boolean allowPrivateNetworks,

        @JsonPropertyDescription("An HTTP proxy that all of the pages' traffic goes through.") @Nullable
        Proxy proxy) {

    @JsonInclude(JsonInclude.Include.NON_NULL)
    public record Proxy(
            @JsonPropertyDescription("The proxy's address, such as http://proxy.corp:3128, with no credentials in it.")
            @Required
            @Pattern(Egress.PROXY_URL)
            @Size(max = 270)
            String url,

            @JsonPropertyDescription(
                    "A Secret with the keys username and password, labelled porthole.dev/proxy-credentials=true.")
            @Pattern(ObjectName.PATTERN)
            @Size(max = ObjectName.MAX_LENGTH)
            @Nullable
            String credentialsSecret) {}

    public Optional<String> credentialsSecret() {
        return Optional.ofNullable(proxy).map(Proxy::credentialsSecret);
    }
}
