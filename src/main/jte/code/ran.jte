@import dev.ropewalk.core.Scope
@import dev.ropewalk.inspector.Frame
@import dev.ropewalk.inspector.code.HandlerPages
@param Frame f
@param HandlerPages.Ran page
<div class="stack">
  <p class="row"><span class="tag ${page.good() ? "good" : "urgent"}">${page.outcome()}</span>@if(f.can(Scope.LOGS_READ))<a href="${f.url("/code/logs/" + page.logId())}">Its log</a>@endif</p>
  @template.parts.copy(page.cut() ? "The start of its output" : "Output", page.output())
</div>
