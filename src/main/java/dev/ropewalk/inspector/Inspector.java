package dev.ropewalk.inspector;

import dev.ropewalk.core.Dispatcher;
import dev.ropewalk.core.Operation;
import dev.ropewalk.inspector.code.FilePages;
import dev.ropewalk.inspector.code.HandlerPages;
import dev.ropewalk.inspector.evals.BenchmarkPages;
import dev.ropewalk.inspector.teams.TeamPages;
import io.javalin.config.RoutesConfig;
import java.net.URI;
import java.util.List;
import java.util.Map;

/** Every page. */
public final class Inspector {
    private Inspector() {}

    public static void route(
            RoutesConfig routes,
            Dispatcher dispatcher,
            List<Operation> operations,
            Doorway doorway,
            URI base,
            Map<String, String> manual) {
        Cookies cookies = new Cookies(base);
        Pages pages = new Pages(routes, dispatcher, cookies);
        routes.get("/assets/{name}", new Assets()::serve);
        new SigninPages(doorway, cookies).route(pages);
        new ConsentPages(doorway).route(pages);
        new Commands(operations).route(pages);
        ProjectPages.route(pages);
        HomePage.route(pages);
        BoardPages.route(pages);
        TaskPages.route(pages);
        ReviewPage.route(pages);
        FilePages.route(pages);
        HandlerPages.route(pages);
        BenchmarkPages.route(pages);
        TeamPages.route(pages);
        AccessPages.route(pages);
        ActivityPages.route(pages);
        ManualPages.route(pages, manual);
    }
}
