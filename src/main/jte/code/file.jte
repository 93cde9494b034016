@import dev.ropewalk.core.Scope
@import dev.ropewalk.inspector.Frame
@import dev.ropewalk.inspector.Say
@import dev.ropewalk.inspector.code.FilePages
@param Frame f
@param FilePages.File page
!{var file = page.file();}
@template.code.tabs(f, "", page.ref())
<div class="filters">
  @template.code.crumbs(f, page.ref(), file.path(), page.commit())
  @if(f.can(Scope.CODE_WRITE) && page.isEditable())<a class="button" href="${f.url("/code/edit", "ref", page.ref(), "path", file.path())}" data-key="e">Edit</a>@endif
</div>
@if(file.text() == null)
  <div class="page"><p class="empty">${file.target() == null ? "A binary file of " + Say.count(file.size()) + " bytes." : "A " + Say.name(file.type()) + " to " + file.target() + "."}</p></div>
@else
  <div class="source" data-needs="highlight source">
    <div class="gutter" aria-hidden="true">@for(int line : page.lineNumbers())<span id="L${line}">${line}</span>@endfor</div>
    <pre tabindex="0"><code data-language="${page.language()}">${file.text()}</code></pre>
  </div>
  @if(file.nextOffset() != null)<a class="page" href="${f.url("/code/file", "ref", page.ref(), "path", file.path(), "offset", file.nextOffset())}">From line ${Say.count(file.nextOffset())}</a>@endif
@endif
