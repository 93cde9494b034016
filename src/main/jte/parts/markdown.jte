@import dev.ropewalk.inspector.Frame
@import dev.ropewalk.inspector.Markdown
@param Frame f
@param String page
<div class="prose">$unsafe{Markdown.html(page)}</div>
