@import dev.ropewalk.inspector.Frame
@import dev.ropewalk.inspector.Say
@import dev.ropewalk.inspector.evals.BenchmarkPages
@import dev.ropewalk.inspector.evals.Figures
@import java.util.List
@param Frame f
@param BenchmarkPages.VersionPage page
!{var version = page.content().summary(); var coverage = page.content().coverage(); var groups = page.groups().groups();}
!{String here = "/evals/" + version.benchmark() + "/" + version.version();}
<header>
  <a href="${f.url("/evals")}">Benchmarks</a>
  <h1>${version.benchmark()} ${version.version()}</h1>
  <a class="button push" href="${f.url(here + "/cases")}">${Say.count(version.cases())} Cases</a>
  <a class="button" href="${f.url("/external-agents", "version", version.benchmark() + "@" + version.version())}">Hand to an agent</a>
</header>
<div class="page">
  <section class="stack">
    <h2>Runs</h2>
    @if(groups.isEmpty())
      <p class="empty">No Run yet. Make one with <code>ropewalk eval check --benchmark ${version.benchmark()} --version ${version.version()} --exec CMD</code>.</p>
    @else
      <div class="scroll" id="runs" tabindex="0" role="region" aria-label="Runs">
        <table>
          <thead><tr><th>Candidate</th><th>State</th><th>Pass rate</th><th>Passed</th><th>Outputs</th><th>Tree</th><th>Submitted</th></tr></thead>
          <tbody>
          @for(var group : groups)
            @for(var trial : group.runs())
              <tr>
                <td class="fill"><a href="${f.url("/runs/" + trial.run())}">${Figures.name(group, trial)} <span class="id">${trial.run()}</span></a></td>
                <td>@template.evals.tag(trial.state())</td>
                <td><strong>${Figures.percent(trial.passRate())}</strong></td>
                <td>${Say.count(trial.passed())} of ${Say.count(trial.judged())} judged</td>
                <td>${group.source().replace('_', '-')}</td>
                <td>@if(group.tree() != null)<code>${Say.commit(group.tree())}</code>@endif</td>
                <td class="muted">${group.submittedBy()}, @template.parts.time(trial.createdAt())</td>
              </tr>
            @endfor
          @endfor
          </tbody>
        </table>
      </div>
      @if(page.groups().nextCursor() != null)<a href="${f.url(here, "cursor", page.groups().nextCursor())}">Older</a>@endif
      <form class="fields choose" id="compare" hx-preserve="true" action="${f.url("/comparison")}">
        @for(var side : List.of("run", "target"))
          <label>${side.equals("run") ? "Baseline" : "Target"}
            <select name="${side}" required>
              <option value="">Choose</option>
              @for(var group : groups)
                @if(group.runs().size() > 1)<option value="${group.group()}">${group.name()}, all ${group.runs().size()} trials · ${Say.when(group.createdAt())}</option>@endif
                @for(var trial : group.runs())<option value="${trial.run()}">${Figures.choice(group, trial)}</option>@endfor
              @endfor
            </select>
          </label>
        @endfor
        <div><button class="primary">Compare</button></div>
      </form>
    @endif
  </section>
  <div class="halves">
    <section class="stack">
      <h2>Policies and Rubrics</h2>
      <ul class="rows">
        @for(var each : page.policies())
          <li class="stack">
            <div class="row">
              <strong>${each.policy().id()}</strong><span class="id">${each.version()}</span>
              @if(each.policy().status() != null)@template.evals.tag(each.policy().status())@endif
              @if(each.policy().tags() != null)@for(var tag : each.policy().tags())<span class="tag stream">${tag}</span>@endfor@endif
            </div>
            <p>@template.evals.quoted(each.policy().text())</p>
            @for(var judge : page.rubrics())
              !{var rubric = judge.rubric();}
              @if(rubric.policy().equals(each.policy().id()))
                <div class="row small">
                  <span>${rubric.id()}</span>@template.evals.tag(rubric.type())
                  @if(rubric.status() != null)@template.evals.tag(rubric.status())@endif
                  <code>${Figures.text(rubric.value())} ${rubric.extract()}</code>
                  <span class="muted push">${Say.count(coverage.rubrics().getOrDefault(rubric.id(), 0))} of ${Say.count(version.cases())} Cases</span>
                </div>
              @endif
            @endfor
          </li>
        @endfor
      </ul>
    </section>
    <section class="stack">
      <h2>Coverage</h2>
      <p>${Say.count(version.cases() - coverage.uncovered())} of ${Say.count(version.cases())} Cases have a Rubric. Held out: ${Say.count(version.heldOut())}.</p>
      @if(!coverage.tags().isEmpty())
        <table>
          <thead><tr><th>Tag</th><th>Open Cases</th><th>Without a Rubric</th></tr></thead>
          <tbody>
          @for(var tag : coverage.tags().entrySet())
            <tr><td class="wraps">${tag.getKey()}</td><td>${Say.count(tag.getValue().cases())}</td><td>${Say.count(tag.getValue().uncovered())}</td></tr>
          @endfor
          </tbody>
        </table>
      @endif
    </section>
  </div>
</div>
