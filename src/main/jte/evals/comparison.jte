@import dev.ropewalk.inspector.Frame
@import dev.ropewalk.inspector.Say
@import dev.ropewalk.inspector.evals.Figures
@import dev.ropewalk.inspector.evals.RunPages
@import java.util.List
@param Frame f
@param RunPages.ComparisonPage page
!{var compared = page.compared(); var overall = compared.overall();}
<header>
  @template.evals.crumbs(f, page.pin().benchmark(), page.pin().version())
  <h1>Comparison</h1>
  <span><span class="muted">Baseline</span> @template.evals.side(f, page.baseline(), compared.baselineName(), compared.baselineTrials())</span>
  <span><span class="muted">Target</span> @template.evals.side(f, page.target(), compared.targetName(), compared.targetTrials())</span>
</header>
<div class="page">
  <section class="card stack">
    <div class="row">@template.evals.tag(overall.verdict())<strong>${Figures.meaning(overall)}</strong></div>
    <p class="muted">
      ${Figures.percent(overall.baselineRate())} to ${Figures.percent(overall.targetRate())} over ${Say.count(overall.paired())} Cases judged in both.
      @if(compared.notInBaseline() != null)<strong>The baseline has no judgment for ${Say.count(compared.notInBaseline())} Cases, which are not compared.</strong>@endif
      @if(compared.heldOutRunsScored() != null)Runs scored on the held-out Cases so far: ${Say.count(compared.heldOutRunsScored())}.@endif
    </p>
    <div class="scroll" tabindex="0" role="region" aria-label="Differences">
      <table>
        <thead><tr><th>Policy</th><th>Points</th><th class="axis">← worse · better →</th><th>95% interval</th><th>Fixed</th><th>Broken</th><th>p</th></tr></thead>
        <tbody>
        @for(var row : page.rows())
          !{var it = row.getValue(); double low = it.interval().get(0); double high = it.interval().get(1);}
          <tr>
            <td>${row.getKey()}</td>
            <td><strong>${Figures.points(it.difference())}</strong></td>
            <td class="plot ${Figures.tone(it.verdict())}">
              <svg aria-hidden="true">
                <line class="zero" x1="50%" x2="50%" y1="0" y2="100%"/>
                <line x1="${page.x(low)}" x2="${page.x(high)}" y1="50%" y2="50%"/>
                <circle cx="${page.x(it.difference())}" cy="50%" r="5"/>
              </svg>
            </td>
            <td>${Figures.points(low)} to ${Figures.points(high)}</td>
            <td>${Say.count(it.fixed())}</td>
            <td>${Say.count(it.broken())}</td>
            <td>${Figures.p(it.pValue())}</td>
          </tr>
        @endfor
        </tbody>
      </table>
    </div>
  </section>
  <div class="tabs">
    @for(var which : List.of("Changed", "Fixed", "Broken"))
      <a href="${f.url("/comparison", "run", page.baseline(), "target", page.target(), "cases", which.toLowerCase(java.util.Locale.ROOT))}" aria-current="${which.equalsIgnoreCase(page.which()) ? "page" : null}">${which}</a>
    @endfor
  </div>
  @if(compared.cases().isEmpty())
    <p class="empty">No such Cases.</p>
  @else
    <ul class="rows">
      @for(var change : compared.cases())
        <li class="stack change">
          <div class="row">@template.evals.tag(change.change())<strong>Case ${change.caseId()}</strong></div>
          <div class="values">
            @template.evals.value("Input", Figures.text(change.input()))
            @if(change.expected() != null)@template.evals.value("Expected", Figures.text(change.expected()))@endif
            @template.evals.value("Baseline: " + change.baseline().passes() + " of " + change.baseline().trials() + " pass", change.baseline().output())
            @template.evals.value("Target: " + change.target().passes() + " of " + change.target().trials() + " pass", change.target().output())
          </div>
        </li>
      @endfor
    </ul>
  @endif
  @if(compared.nextOffset() != null)<a href="${f.url("/comparison", "run", page.baseline(), "target", page.target(), "cases", page.which(), "offset", compared.nextOffset())}">Next</a>@endif
</div>
