@import dev.ropewalk.core.Problem
@import dev.ropewalk.inspector.Frame
@param Frame f
@param Problem page
<header><h1>${page.status() == 404 ? "Not found" : "That cannot be done"}</h1></header>
<div class="page narrow">
  @template.parts.refusal(f, page)
  <p><a href="${f.project() == null ? "/" : f.url("")}">Back to the start</a></p>
</div>
