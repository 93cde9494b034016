@import dev.ropewalk.core.Scope
@import dev.ropewalk.evals.rubrics.Result
@import dev.ropewalk.evals.runs.Run
@import dev.ropewalk.inspector.Frame
@import dev.ropewalk.inspector.Say
@import dev.ropewalk.inspector.evals.Figures
@import dev.ropewalk.inspector.evals.RunPages
@param Frame f
@param RunPages.RunPage page
!{var run = page.standing(); var score = run.score(); String here = "/runs/" + run.run();}
<header>
  @template.evals.crumbs(f, run.benchmark(), run.version())
  <h1>${run.name()}</h1>
  @template.evals.tag(run.state())
  <span class="id">${run.run()}</span>
  <span class="muted push">Trial ${run.trial()}, ${run.source().replace('_', '-')}, by ${run.submittedBy()} @template.parts.time(run.createdAt())</span>
</header>
<div class="page">
  @if(run.error() != null)<pre class="refusal">@template.evals.quoted(run.error())</pre>@endif
  <section class="card stack">
    <div class="counts totals">
      <div><strong>${Figures.percent(score.passRate())}</strong><span class="muted">${Say.count(score.passed())} of ${Say.count(score.judged())} judged Cases pass</span></div>
      <div><strong>${Say.count(score.failed())}</strong><span class="muted">failed</span></div>
      <div><strong>${Say.count(score.errors())}</strong><span class="muted">with a judge's error</span></div>
      <div><strong>${Say.count(run.missing())}</strong><span class="muted">without an output</span></div>
    </div>
    @if(Figures.isUnderWay(run.state()))
      <progress aria-label="Progress" max="${run.cases()}" value="${run.state() == Run.State.RUNNING ? run.outputs() : run.cases() - run.pending()}"></progress>
      <p class="muted">Cases that wait for a judge: ${Say.count(run.pending())}.</p>
    @endif
    <div class="scroll" tabindex="0" role="region" aria-label="By Policy">
      <table>
        <thead><tr><th>Policy</th><th>Pass rate</th><th>95% interval</th><th>Passed</th></tr></thead>
        <tbody>
        @for(var policy : run.policies().entrySet())
          !{var own = policy.getValue();}
          <tr><td>${policy.getKey()}</td><td>${Figures.percent(own.passRate())}</td><td>${Figures.range(own.interval())}</td><td>${Say.count(own.passed())} of ${Say.count(own.judged())}</td></tr>
        @endfor
        </tbody>
      </table>
    </div>
    @if(run.heldOut() != null)
      !{var held = run.heldOut().score();}
      <p class="muted">
        @if(held == null)Held-out Cases count once a Run that answers every Case is complete.
        @else Held out: ${Say.count(held.passed())} of ${Say.count(held.judged())} pass. Runs scored on them so far: ${Say.count(run.heldOut().runsScored())}.
        @endif
      </p>
    @endif
    @if(f.can(Scope.EXTERNAL_AGENTS_WRITE) && (run.state() == Run.State.OPEN || run.state() == Run.State.FAILED || score.errors() > 0))
      @template.parts.form(f = f, op = "run.complete", kind = "inline", content = @`
        <input type="hidden" name="run" value="${run.run()}"><input type="hidden" name="retry" value="true"><input type="hidden" name="allow_partial" value="true">
        <button>${run.state() == Run.State.OPEN ? "Judge it" : "Retry what failed"}</button>
      `)
    @endif
  </section>
  <div class="tabs">
    <a href="${f.url(here)}" aria-current="${page.result() == null && page.caseId() == null ? "page" : null}">All</a>
    @for(var result : Result.values())
      <a href="${f.url(here, "result", Say.name(result))}" aria-current="${Say.name(result).equals(page.result()) ? "page" : null}">${Say.word(result)}</a>
    @endfor
  </div>
  @if(page.found().observations().isEmpty())
    <p class="empty">No observations here.</p>
  @else
    <ul class="rows">@for(var observation : page.found().observations())@template.evals.observation(f, page, observation)@endfor</ul>
  @endif
  @if(page.found().nextOffset() != null)<a href="${f.url(here, "result", page.result(), "case", page.caseId(), "offset", page.found().nextOffset())}">Next</a>@endif
</div>
