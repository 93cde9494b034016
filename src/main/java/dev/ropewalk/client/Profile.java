package dev.ropewalk.client;

import org.jspecify.annotations.Nullable;

/** A saved way to reach one hub. It holds no secret: {@code store} says where that is. */
public record Profile(
        String name,
        String apiBase,
        @Nullable String organization,
        @Nullable String project,
        Store store) {

    /** Where a profile's secret is kept. */
    public enum Store {
        KEYRING,
        FILE
    }

    public ApiBase base() {
        return ApiBase.parse(apiBase);
    }
}
