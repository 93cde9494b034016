@import dev.ropewalk.inspector.Frame
@import dev.ropewalk.inspector.code.HandlerPages
@import java.util.List
@param Frame f
@param HandlerPages.Choices page
@template.code.tabs(f, "/run", page.ref())
@if(page.handlers().isEmpty())
  <div class="page"><p class="empty">A handler is a file under <code>api/</code> or <code>executables/</code>. This commit has none.</p></div>
@else
  <form method="post" class="page narrow fields" hx-post="${f.url("/code/run")}" hx-target="find .answer" hx-sync="this:drop">
    <input type="hidden" name="csrf" value="${f.csrf()}">
    <input type="hidden" name="ref" value="${page.ref()}">
    <label>Handler <select name="handler">@for(var handler : page.handlers())<option value="${handler}">${handler}</option>@endfor</select></label>
    <label>Method, for <code>api/</code> <select name="method">@for(var method : List.of("GET", "POST", "PUT", "PATCH", "DELETE"))<option>${method}</option>@endfor</select></label>
    <label class="wide">Arguments <span class="muted">one a line; name=value for a query</span><textarea class="editor" name="arguments" rows="3"></textarea></label>
    <label class="wide">Body or standard input <textarea class="editor" name="input" rows="3"></textarea></label>
    <div class="wide"><button class="primary">Run</button></div>
    <div class="answer" aria-live="polite"></div>
  </form>
@endif
