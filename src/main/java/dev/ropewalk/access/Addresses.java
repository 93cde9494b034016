package dev.ropewalk.access;

/** The hub's addresses as its users reach them. {@code base} has no slash at its end. */
public record Addresses(String base) {
    public String api() {
        return base + "/v1";
    }

    public String mcp(String project) {
        return api() + "/projects/" + project + "/mcp";
    }

    /** An Inspector page of a project; {@code path} is empty or begins with a slash. */
    public String page(String project, String path) {
        return base + "/p/" + project + path;
    }

    public String signin(String token) {
        return base + "/signin/" + token;
    }
}
