@import dev.ropewalk.core.Scope
@import dev.ropewalk.inspector.Frame
@import dev.ropewalk.inspector.Say
@import dev.ropewalk.work.claims.Execution
@param Frame f
@param String executionId
@param boolean maySettle
<p>An execution was running when its lease ended. Look at what it did; the task is held until somebody says.</p>
@if(maySettle && f.can(Scope.WORK_WRITE))
  @template.parts.form(f = f, op = "execution.reconcile", id = executionId, kind = "inline", content = @`
    <input type="hidden" name="execution_id" value="${executionId}">
    <textarea name="note" rows="1" required maxlength="8000" placeholder="What you found" aria-label="What you found" id="note-${executionId}"></textarea>
    <select name="outcome" aria-label="Outcome">
      @for(var outcome : Execution.Outcome.values())<option value="${Say.name(outcome)}" selected="${outcome == Execution.Outcome.INTERRUPTED}">${Say.word(outcome)}</option>@endfor
    </select>
    <button class="primary">Reconcile</button>
  `)
@endif
