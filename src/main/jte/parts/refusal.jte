@import dev.ropewalk.core.Problem
@import dev.ropewalk.inspector.Frame
@import dev.ropewalk.inspector.Markdown
@param Frame f
@param Problem page
<div class="refusal" role="alert">$unsafe{Markdown.html(page.getMessage() + " " + (page.code().endsWith("_changed") || page.code().equals("revision_mismatch") ? "Load the page again to see it as it is now." : page.next()))}</div>
