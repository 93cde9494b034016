@import dev.ropewalk.core.Scope
@import dev.ropewalk.evals.runs.Observation
@import dev.ropewalk.inspector.Frame
@import dev.ropewalk.inspector.Say
@import dev.ropewalk.inspector.evals.Figures
@import dev.ropewalk.inspector.evals.RunPages
@param Frame f
@param RunPages.RunPage page
@param Observation it
!{var rubric = page.rubric(it); String run = page.standing().run();}
<li class="stack">
  <div class="row">
    @template.evals.tag(it.result())
    <a href="${f.url("/runs/" + run, "case", it.caseId())}">Case ${it.caseId()}</a>
    <span class="muted">${it.policy()} · ${it.rubric()}@if(it.model() != null) · ${it.model()}@endif</span>
    @if(it.holdout() != null)<span class="tag review">Held out</span>@endif
    <span>@template.evals.quoted(it.reason())</span>
  </div>
  <div class="values">
    @template.evals.value("Input", Figures.text(it.input()))
    @if(it.expected() != null)@template.evals.value("Expected", Figures.text(it.expected()))@endif
    @if(it.output() != null)@template.evals.value("Output", it.output())@endif
  </div>
  @if(it.rulings() != null)
    @for(var ruling : it.rulings())
      <p class="muted small">${ruling.by()} changed ${Say.name(ruling.replaced().result())} to ${Say.name(ruling.result())} @template.parts.time(ruling.at()) @if(ruling.replaced().reason() != null)Before: @template.evals.quoted(ruling.replaced().reason())@endif</p>
    @endfor
  @endif
  @if(rubric.type().isOpinion() && it.output() != null && f.can(Scope.WORK_REVIEW))
    <details class="ruling" id="${page.formId(it)}" hx-preserve="true" open="${!it.result().isJudgment()}">
      <summary>${it.result().isJudgment() ? "Overrule" : "Judge"}</summary>
      <p>${page.policies().get(it.policy()).text()} ${rubric.instructions()}</p>
      @template.parts.form(f = f, op = "observation.judge", kind = "inline", content = @`
        <input type="hidden" name="run" value="${run}"><input type="hidden" name="case" value="${it.caseId()}"><input type="hidden" name="rubric" value="${it.rubric()}">
        <textarea name="reason" aria-label="Reason" placeholder="Reason" maxlength="1000" required="${it.result().isJudgment()}"></textarea>
        <button name="verdict" value="pass">Pass</button>
        <button name="verdict" value="fail" class="danger">Fail</button>
      `)
    </details>
  @endif
</li>
