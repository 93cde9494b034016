@import dev.ropewalk.inspector.Say
@import dev.ropewalk.core.Problem
@import dev.ropewalk.inspector.Frame
@import dev.ropewalk.inspector.Markdown
@param Frame f
@param Problem page
<div class="refusal" role="alert">$unsafe{Markdown.html(page.getMessage() + " " + Say.remedy(page))}</div>
