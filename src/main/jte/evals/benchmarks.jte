@import dev.ropewalk.core.Scope
@import dev.ropewalk.evals.benchmarks.Catalogue
@import dev.ropewalk.inspector.Frame
@import dev.ropewalk.inspector.Say
@param Frame f
@param Catalogue.Listed page
<header><h1>Benchmarks</h1>@if(f.can(Scope.ADMIN))<a class="button push" href="${f.url("/evals/settings")}">Judge and harnesses</a>@endif</header>
@if(page.versions().isEmpty())
  <div class="page"><p class="empty">No Benchmark yet. Publish one with <code>ropewalk eval publish --spec benchmark.yaml</code>; <a href="/docs/evals">the manual</a> has an example.</p></div>
@else
  <div class="scroll" tabindex="0" role="region" aria-label="Versions">
    <table>
      <thead><tr><th>Benchmark</th><th>Version</th><th>Cases</th><th>Held out</th><th>Published</th></tr></thead>
      <tbody>
      @for(var version : page.versions())
        <tr>
          <td class="fill"><a href="${f.url("/evals/" + version.benchmark() + "/" + version.version())}">${version.benchmark()}</a></td>
          <td>${version.version()}</td>
          <td>${Say.count(version.cases())}</td>
          <td>${Say.count(version.heldOut())}</td>
          <td class="muted">@template.parts.time(version.createdAt())</td>
        </tr>
      @endfor
      </tbody>
    </table>
  </div>
  @if(page.nextCursor() != null)<p class="page"><a href="${f.url("/evals", "cursor", page.nextCursor())}">Older</a></p>@endif
@endif
