package dev.ropewalk.inspector;

import dev.ropewalk.access.Whoami;
import dev.ropewalk.access.oauth.Authorization;
import dev.ropewalk.access.oauth.Connectors;
import dev.ropewalk.core.Scope;
import java.net.URI;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/** The OAuth consent screen, and the same choice made again for a connector that exists. */
public final class ConsentPages {
    private static final List<String> PARAMETERS = List.of(
            "client_id",
            "redirect_uri",
            "response_type",
            "state",
            "scope",
            "resource",
            "code_challenge",
            "code_challenge_method");

    /** One project's boxes. */
    public record Choice(Whoami.Reached project, boolean ticked, Collection<Scope> scopes) {
        public List<Scope> offered() {
            return project.scopes().stream().filter(Connectors.Grant::mayHold).toList();
        }
    }

    public record Consent(
            Authorization request, String action, String destination, String member, List<Choice> choices) {}

    public record Editing(Connectors.Connector connector, List<Choice> choices) {}

    private final Doorway doorway;

    ConsentPages(Doorway doorway) {
        this.doorway = doorway;
    }

    void route(Pages pages) {
        pages.getOutside("/oauth/authorize", this::ask);
        pages.postOutside("/oauth/authorize", this::answer);
        pages.get("/connectors/{id}", ConsentPages::edit);
        pages.post("/connectors/{id}", visit -> {
            visit.call(
                    "connector.update",
                    Connectors.Connector.class,
                    "key_id",
                    visit.path("id"),
                    "grants",
                    grants(visit),
                    "request_id",
                    visit.form("request_id"));
            visit.redirect(visit.frame("", "").url("/keys"));
        });
    }

    private void ask(Visit visit) {
        Authorization request = doorway.authorization(parameters(visit));
        if (request.refusal() != null) {
            visit.redirect(request.refusal());
            return;
        }
        List<Whoami.Reached> projects = visit.self().projects().stream()
                .filter(project -> request.project() == null
                        || List.of(project.key(), project.id()).contains(request.project()))
                .toList();
        // What an agent gets only by name is offered, but never ticked for the person.
        List<Scope> suggested = Arrays.stream(Scope.values())
                .filter(scope -> !Scope.BY_NAME_ONLY.contains(scope)
                        && (request.asked().isEmpty() || request.asked().contains(scope)))
                .toList();
        URI redirect = URI.create(request.redirectUri());
        // Browsers apply form-action to the redirect that answers a form, too.
        visit.ctx.header(Views.POLICY_HEADER, Views.POLICY + " " + redirect.getScheme() + ":");
        visit.showAlone(
                "Allow access",
                "signin/consent",
                new Consent(
                        request,
                        "/oauth/authorize?" + visit.ctx.queryString(),
                        redirect.getScheme().startsWith("http")
                                ? redirect.getHost()
                                : redirect.getScheme() + "://" + Objects.toString(redirect.getHost(), ""),
                        visit.self().member().name(),
                        projects.stream()
                                .map(project -> new Choice(project, projects.size() == 1, suggested))
                                .toList()));
    }

    private void answer(Visit visit) {
        Map<String, String> parameters = parameters(visit);
        visit.redirect(
                visit.form("decision").equals("deny")
                        ? doorway.authorization(parameters).denied()
                        : visit.call(
                                        "connector.consent",
                                        Connectors.Consented.class,
                                        "request",
                                        parameters,
                                        "grants",
                                        grants(visit))
                                .redirect());
    }

    private static void edit(Visit visit) {
        Connectors.Connector connector =
                visit.call("connector.get", Connectors.Connector.class, "key_id", visit.path("id"));
        List<Choice> choices = visit.self().projects().stream()
                .map(project -> connector.grants().stream()
                        .filter(grant -> grant.project().equals(project.key()))
                        .map(grant -> new Choice(project, true, grant.scopes()))
                        .findFirst()
                        .orElse(new Choice(project, false, List.of(Scope.PROJECT_READ, Scope.WORK_READ))))
                .toList();
        visit.show("/keys", connector.label(), "access/connector", new Editing(connector, choices));
    }

    private static List<Map<String, Object>> grants(Visit visit) {
        return visit.ctx.formParams("project").stream()
                .map(project ->
                        Map.<String, Object>of("project", project, "scopes", visit.ctx.formParams("scope:" + project)))
                .toList();
    }

    private static Map<String, String> parameters(Visit visit) {
        Map<String, String> parameters = new HashMap<>();
        PARAMETERS.forEach(
                name -> Optional.ofNullable(visit.query(name)).ifPresent(value -> parameters.put(name, value)));
        return parameters;
    }
}
