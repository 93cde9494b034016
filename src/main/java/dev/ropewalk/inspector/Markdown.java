package dev.ropewalk.inspector;

import java.util.List;
import org.apache.commons.text.StringEscapeUtils;
import org.commonmark.Extension;
import org.commonmark.ext.autolink.AutolinkExtension;
import org.commonmark.ext.gfm.tables.TablesExtension;
import org.commonmark.ext.heading.anchor.HeadingAnchorExtension;
import org.commonmark.node.AbstractVisitor;
import org.commonmark.node.Heading;
import org.commonmark.node.Image;
import org.commonmark.node.Link;
import org.commonmark.node.Node;
import org.commonmark.node.Text;
import org.commonmark.parser.Parser;
import org.commonmark.renderer.html.DefaultUrlSanitizer;
import org.commonmark.renderer.html.HtmlRenderer;

/** Users' Markdown as HTML. Their markup stays text, and an image becomes a link, so that nothing is loaded. */
public final class Markdown {
    private static final List<Extension> EXTENSIONS = List.of(TablesExtension.create(), AutolinkExtension.create());
    private static final Parser PARSER = Parser.builder().extensions(EXTENSIONS).build();
    private static final HtmlRenderer RENDERER = HtmlRenderer.builder()
            .extensions(EXTENSIONS)
            .escapeHtml(true)
            .sanitizeUrls(true)
            .urlSanitizer(new DefaultUrlSanitizer(List.of("http", "https", "mailto")))
            .softbreak("<br>")
            .build();

    private Markdown() {}

    public static String html(String text) {
        try {
            Node document = PARSER.parse(text);
            document.accept(new Tamer());
            return RENDERER.render(document);
        } catch (StackOverflowError nestedThousandsDeep) {
            return "<pre>" + StringEscapeUtils.escapeHtml4(text) + "</pre>";
        }
    }

    /** A page of the manual: its lines are wrapped for an editor, and its headings are linked to. */
    static String manual(String text) {
        return HtmlRenderer.builder()
                .extensions(List.of(TablesExtension.create(), HeadingAnchorExtension.create()))
                .escapeHtml(true)
                .build()
                .render(PARSER.parse(text));
    }

    private static final class Tamer extends AbstractVisitor {
        @Override
        public void visit(Image image) {
            Link link = new Link(image.getDestination(), null);
            link.appendChild(
                    new Text("image" + (image.getFirstChild() instanceof Text alt ? ": " + alt.getLiteral() : "")));
            image.insertBefore(link);
            image.unlink();
        }

        /** The page's own headings stay above a user's. */
        @Override
        public void visit(Heading heading) {
            heading.setLevel(heading.getLevel() <= 2 ? 3 : 4);
            visitChildren(heading);
        }
    }
}
