@import dev.ropewalk.core.Ids
@import dev.ropewalk.inspector.Frame
@import gg.jte.Content
@param Frame f
@param String op
@param Content content
@param String id = null
@param String kind = null
@param String then = null
@param String confirm = null
<%-- A form that runs an operation. One with an id keeps what is typed in it while its page redraws. --%>
<form method="post" action="${f.url("/do/" + op)}" hx-post="${f.url("/do/" + op)}" hx-target="find .answer" hx-sync="this:drop" hx-confirm="${confirm}" id="${id}" hx-preserve="${id == null ? null : "true"}" class="${kind}">
  <input type="hidden" name="csrf" value="${f.csrf()}">
  <input type="hidden" name="request_id" value="${Ids.next("form")}">
  @if(then != null)<input type="hidden" name="then" value="${then}">@endif
  ${content}
  <div class="answer"></div>
</form>
