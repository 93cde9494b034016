package dev.ropewalk.cli;

import dev.ropewalk.core.Folders;
import dev.ropewalk.core.Io;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.commonmark.node.AbstractVisitor;
import org.commonmark.node.Code;
import org.commonmark.node.FencedCodeBlock;
import org.commonmark.node.HtmlBlock;
import org.commonmark.parser.Parser;

/**
 * The commands that a Markdown page shows.
 *
 * @param toRun those of its shell blocks
 * @param exempt those of blocks that follow an HTML comment "Not run by the tests: " and a reason
 * @param mentioned what its sentences and tables set as code
 */
record Guide(String name, List<String> toRun, List<String> exempt, List<String> mentioned) {
    /** A line, with those that a quote or a backslash joins to it. */
    private static final Pattern COMMAND = Pattern.compile("(?m)^[^#\\s](?:'[^']*'|\\\\\\n| #.*|[^\\n])*");

    static Stream<Guide> all() {
        return Stream.of(
                        Stream.of(Path.of("README.md"), Path.of("CONTRIBUTING.md"), Path.of("CHANGELOG.md")),
                        Folders.entries(Path.of("docs")).stream(),
                        Folders.entries(Path.of("examples")).stream().map(folder -> folder.resolve("README.md")))
                .flatMap(files -> files)
                .filter(file -> file.toString().endsWith(".md") && Files.exists(file))
                .sorted()
                .map(Guide::read);
    }

    private static Guide read(Path file) {
        var guide = new Guide(file.toString(), new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
        Parser.builder()
                .build()
                .parse(Io.unchecked(() -> Files.readString(file)))
                .accept(new AbstractVisitor() {
                    @Override
                    public void visit(FencedCodeBlock block) {
                        String text = block.getLiteral();
                        if (block.getInfo().matches("sh|bash|shell|console")
                                || text.matches("(?s)(.*\n)?ropewalk .*")) {
                            boolean exempt = block.getPrevious() instanceof HtmlBlock comment
                                    && comment.getLiteral().matches("<!-- Not run by the tests: \\w.*");
                            (exempt ? guide.exempt : guide.toRun)
                                    .addAll(COMMAND.matcher(text)
                                            .results()
                                            .map(MatchResult::group)
                                            .toList());
                        }
                    }

                    @Override
                    public void visit(Code code) {
                        guide.mentioned.add(code.getLiteral());
                    }
                });
        return guide;
    }

    @Override
    public String toString() {
        return name;
    }
}
