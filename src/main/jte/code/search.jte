@import dev.ropewalk.inspector.Frame
@import dev.ropewalk.inspector.code.FilePages
@param Frame f
@param FilePages.Searched page
@template.code.tabs(f, "/search", page.ref())
<form class="filters" role="search">
  @if(page.ref() != null)<input type="hidden" name="ref" value="${page.ref()}">@endif
  <input type="search" name="q" value="${page.pattern()}" placeholder="Search the code" aria-label="Search the code" autofocus data-key="/">
  <input name="glob" value="${page.glob()}" placeholder="*.py" aria-label="Only these files">
  <label class="check"><input type="checkbox" name="regex" checked="${!page.literal()}"> Regular expression</label>
  <label class="check"><input type="checkbox" name="case" checked="${!page.ignoreCase()}"> Match case</label>
  <button>Search</button>
</form>
<div class="page">
  @if(page.refusal() != null)@template.parts.refusal(f, page.refusal())@endif
  @if(page.found() != null)
    !{var found = page.found();}
    @if(found.matches().isEmpty() && found.binary().isEmpty())<p class="empty">No line matches.</p>@endif
    @for(var path : found.matches().stream().map(match -> match.path()).distinct().toList())
      <section class="patch">
        <h2>${path}</h2>
        @for(var match : found.matches().stream().filter(it -> it.path().equals(path)).toList())
          <a class="line" href="${f.url("/code/file", "ref", page.ref(), "path", path, "offset", match.line() > 1000 ? match.line() - 50 : null)}#L${match.line()}"><i>${match.line()}</i><span>${match.text()}</span></a>
        @endfor
      </section>
    @endfor
    @if(!found.binary().isEmpty())<p class="muted">Binary files that match: ${String.join(", ", found.binary())}</p>@endif
    @if(found.nextCursor() != null)
      <a href="${f.url("/code/search", "q", page.pattern(), "glob", page.glob(), "ref", page.ref(), "regex", page.literal() ? null : "on", "case", page.ignoreCase() ? null : "on", "cursor", found.nextCursor())}">More matches</a>
    @endif
  @endif
</div>
