@import dev.ropewalk.inspector.Frame
@import gg.jte.Content
@param Frame f
@param String path
@param Content content
@param String id = null
@param String kind = null
<form method="post" action="${f.url(path)}" hx-post="${f.url(path)}" hx-target="find .answer" hx-sync="this:drop" id="${id}" hx-preserve="${id == null ? null : "true"}" class="${kind}">
  <input type="hidden" name="csrf" value="${f.csrf()}">
  ${content}
  <div class="answer"></div>
</form>
