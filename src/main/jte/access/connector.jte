@import dev.ropewalk.core.Ids
@import dev.ropewalk.inspector.ConsentPages
@import dev.ropewalk.inspector.Frame
@param Frame f
@param ConsentPages.Editing page
<header><a href="${f.url("/keys")}">Agent Keys</a><h1>${page.connector().label()}</h1></header>
<form method="post" class="page narrow stack" hx-post="${f.url("/connectors/" + page.connector().keyId())}" hx-target="find .answer">
  <input type="hidden" name="csrf" value="${f.csrf()}">
  <input type="hidden" name="request_id" value="${Ids.next("form")}">
  <p class="muted">A change holds from the connector's next call.</p>
  @template.access.grants(page.choices())
  <div><button class="primary">Save</button></div>
  <div class="answer"></div>
</form>
