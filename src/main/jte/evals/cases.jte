@import dev.ropewalk.evals.benchmarks.Catalogue
@import dev.ropewalk.inspector.Frame
@import dev.ropewalk.inspector.evals.Figures
@param Frame f
@param Catalogue.Content page
!{var version = page.summary();}
<header>@template.evals.crumbs(f, version.benchmark(), version.version())<h1>Cases</h1></header>
<div class="page">
  <ul class="rows">
    @for(var each : page.items())
      <li class="stack">
        <div class="row">
          <strong>${each.id()}</strong>
          @if(each.holdout() != null)<span class="tag review">Held out</span>@endif
          @if(each.tags() != null)@for(var tag : each.tags())<span class="tag stream">${tag}</span>@endfor@endif
        </div>
        <div class="values">
          @template.evals.value("Input", Figures.text(each.input()))
          @if(each.expected() != null)@template.evals.value("Expected", Figures.text(each.expected()))@endif
        </div>
      </li>
    @endfor
  </ul>
  @if(page.nextOffset() != null)<a href="${f.url("/evals/" + version.benchmark() + "/" + version.version() + "/cases", "offset", page.nextOffset())}">Next</a>@endif
</div>
