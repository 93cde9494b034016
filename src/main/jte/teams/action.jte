@import dev.ropewalk.inspector.Frame
@param Frame f
@param String op
@param String team
@param String label
@param String task = null
@param String confirm = null
@template.parts.form(f = f, op = op, confirm = confirm, content = @`
  <input type="hidden" name="teamName" value="${team}">
  @if(task != null)<input type="hidden" name="task" value="${task}">@endif
  <button class="${confirm == null ? null : "danger"}">${label}</button>
`)
