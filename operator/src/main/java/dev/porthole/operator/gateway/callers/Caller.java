package dev.porthole.operator.gateway.callers;

import io.fabric8.kubernetes.api.model.authentication.UserInfo;

public record Caller(UserInfo user, Proof proof) {
    public String name() {
        return user.getUsername();
    }
}
