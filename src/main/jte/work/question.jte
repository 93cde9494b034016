@import dev.ropewalk.core.Scope
@import dev.ropewalk.inspector.Frame
@param Frame f
@param String waitId
@param String question
@param boolean mayAnswer
@template.parts.markdown(f, question)
@if(mayAnswer && f.can(Scope.WORK_WRITE))
  @template.parts.form(f = f, op = "wait.resolve", id = waitId, kind = "inline", content = @`
    <input type="hidden" name="wait_id" value="${waitId}">
    <textarea name="answer" rows="1" required maxlength="8000" placeholder="Your answer" aria-label="Your answer" id="answer-${waitId}"></textarea>
    <button class="primary">Answer</button>
  `)
@else
  <p class="muted">That agent's person or a maintainer answers this.</p>
@endif
