package dev.ropewalk.testing;

import static org.assertj.core.api.Assertions.assertThat;

import com.deque.html.axecore.playwright.AxeBuilder;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import com.microsoft.playwright.BrowserContext;
import com.microsoft.playwright.BrowserType;
import com.microsoft.playwright.Dialog;
import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.Playwright;
import com.microsoft.playwright.options.AriaRole;
import com.microsoft.playwright.options.ColorScheme;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;

/**
 * One person's Chromium. Closing it fails the test if a page logged an error or asked another host for anything.
 * With {@code -Dscreenshots=DIR}, {@link #audit} also saves each page light, dark and at a phone's width.
 */
public final class Browser implements AutoCloseable {
    private static final com.microsoft.playwright.Browser CHROMIUM = launch();

    private final BrowserContext context = CHROMIUM.newContext();
    private final Page page = context.newPage();
    private final List<String> complaints = new CopyOnWriteArrayList<>();
    private final URI base;

    public Browser(URI base) {
        this.base = base;
        page.setDefaultTimeout(20_000);
        page.onDialog(Dialog::accept);
        page.onPageError(complaints::add);
        page.onConsoleMessage(message -> {
            if (message.type().equals("error")) {
                complaints.add(message.text() + " at " + message.location());
            }
        });
        page.onRequest(request -> {
            if (!request.url().startsWith("http://127.0.0.1:")) {
                complaints.add("asked for " + request.url());
            }
        });
    }

    /** Signed in as a member, by a link from an admin's key. */
    public static Browser signedIn(Api admin, String member) {
        Browser browser = new Browser(admin.base());
        browser.open(admin.call("signin.link", "member", member).path("url").asString());
        browser.button("Sign in").click();
        browser.page.waitForURL(url -> !url.contains("/signin"));
        return browser;
    }

    public Page page() {
        return page;
    }

    @CanIgnoreReturnValue
    public Page open(String path) {
        page.navigate(base.resolve(path).toString());
        return page;
    }

    public Locator button(String name) {
        return page.getByRole(
                AriaRole.BUTTON, new Page.GetByRoleOptions().setName(name).setExact(true));
    }

    public Locator field(String name) {
        return page.locator("[name='" + name + "']:not([type=hidden]):visible");
    }

    /** Waits until the page shows that text. */
    public void sees(String text) {
        page.getByText(text)
                .filter(new Locator.FilterOptions().setVisible(true))
                .first()
                .waitFor();
    }

    /** Fails on a serious accessibility finding in either colour scheme, or on a page too wide for a phone. */
    public void audit(String name) {
        page.setViewportSize(1280, 800);
        for (ColorScheme scheme : List.of(ColorScheme.DARK, ColorScheme.LIGHT)) {
            page.emulateMedia(new Page.EmulateMediaOptions().setColorScheme(scheme));
            AxeBuilder axe = new AxeBuilder(page).setLegacyMode(true);
            assertThat((scheme == ColorScheme.DARK ? axe.withRules(List.of("color-contrast")) : axe)
                            .analyze().getViolations().stream()
                                    .filter(rule ->
                                            List.of("serious", "critical").contains(rule.getImpact()))
                                    .map(rule -> rule.getId() + ": "
                                            + rule.getNodes().getFirst().getHtml()
                                            + rule.getNodes().getFirst().getFailureSummary()))
                    .as("%s, %s", name, scheme)
                    .isEmpty();
            screenshot(name + "-" + scheme.name().toLowerCase(Locale.ROOT));
        }
        page.setViewportSize(390, 800);
        screenshot(name + "-phone");
        assertThat((Integer) page.evaluate("document.documentElement.scrollWidth"))
                .as("%s on a phone", name)
                .isLessThanOrEqualTo(390);
        page.setViewportSize(1280, 800);
    }

    private void screenshot(String name) {
        String folder = System.getProperty("screenshots");
        if (folder != null) {
            page.screenshot(new Page.ScreenshotOptions().setPath(Path.of(folder, name + ".png")));
        }
    }

    @Override
    public void close() {
        context.close();
        assertThat(complaints).isEmpty();
    }

    private static com.microsoft.playwright.Browser launch() {
        Path program = Arrays.stream(System.getenv("PATH").split(":"))
                .map(folder -> Path.of(folder, "chromium"))
                .filter(Files::isExecutable)
                .findFirst()
                .orElseThrow(() -> new IllegalStateException("chromium is not on the PATH; scripts/test installs it"));
        Playwright playwright = Playwright.create(
                new Playwright.CreateOptions().setEnv(Map.of("PLAYWRIGHT_SKIP_BROWSER_DOWNLOAD", "1")));
        Scratch.atExit(playwright);
        return playwright
                .chromium()
                .launch(new BrowserType.LaunchOptions()
                        .setExecutablePath(program)
                        .setArgs(List.of(
                                "--disable-quic",
                                "--disable-background-networking",
                                "--disable-component-update",
                                "--disable-sync")));
    }
}
